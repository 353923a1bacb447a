// Package links keeps people's decisions that two records are the same good or different goods.
package links

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// The limits, in characters.
const (
	MaxReason = 1000
	MaxID     = 512
)

// ErrNotFound says that the connection has no link with that id.
var ErrNotFound = store.ErrNotFound

// Link is a stored decision. First and Second are ids, as "source:id" for a record with a source.
type Link struct {
	ID        string         `json:"id"`
	Kind      merge.LinkKind `json:"kind"`
	First     string         `json:"first"`
	Second    string         `json:"second"`
	Author    string         `json:"author"`
	Reason    string         `json:"reason"`
	CreatedAt time.Time      `json:"createdAt"`
}

// Request asks for a link. A same link keeps First, so that is the anchor.
type Request struct {
	Kind   merge.LinkKind `json:"kind"`
	First  string         `json:"first"`
	Second string         `json:"second"`
	Reason string         `json:"reason"`

	// line is where a reviewed file holds the request, and names are what its reader saw there.
	line  int
	names [2]string
}

// Result is what came of several requests.
type Result struct {
	// Links has the link for each request, in order.
	Links []Link `json:"links"`
	// Created counts the new ones. The others were there before.
	Created int `json:"created"`
}

// Service changes the links of any connection.
type Service struct {
	engine domain.Engine
	store  *store.Store
}

// New returns a service that checks ids against the engine's records.
func New(engine domain.Engine, state *store.Store) *Service {
	return &Service{engine: engine, store: state}
}

// List returns the connection's links, newest first.
func (s *Service) List(ctx context.Context, connection string) ([]Link, error) {
	stored, err := s.store.SignedLinks(ctx, connection)
	return show(stored), err
}

// Remove takes a link back, or returns ErrNotFound.
func (s *Service) Remove(ctx context.Context, connection, id string) error {
	if !isText(id) {
		return ErrNotFound
	}
	return s.store.RemoveLinks(ctx, connection, id)
}

// Add stores one link, or returns the equal one that is already there. A request at fault is a *Refusal.
func (s *Service) Add(ctx context.Context, connection *config.Connection, author string, request Request) (Link, error) {
	result, err := s.AddAll(ctx, connection, author, []Request{request})
	if err != nil {
		return Link{}, err
	}
	return result.Links[0], nil
}

// AddAll stores every link or, on the first *Refusal, none.
func (s *Service) AddAll(ctx context.Context, connection *config.Connection, author string, requests []Request) (*Result, error) {
	for _, request := range requests {
		if refusal := request.check(); refusal != nil {
			return nil, refusal.at(request.line)
		}
	}
	known, err := s.store.SignedLinks(ctx, connection.ID)
	if err != nil {
		return nil, err
	}
	policy := connection.Policy()
	names, err := s.findRecords(ctx, connection.ID, policy, requests, NewGraph(policy, known))
	if err != nil {
		return nil, err
	}

	var all, created []store.Link
	now := time.Now().UTC().Truncate(time.Microsecond)
	err = s.store.AddLinks(ctx, connection.ID, func(existing []store.Link) ([]store.Link, error) {
		graph := NewGraph(policy, existing)
		for _, request := range requests {
			link := store.Link{ID: NewID(), Author: author, Reason: strings.TrimSpace(request.Reason), CreatedAt: now}
			var refusal *Refusal
			if link.Link, refusal = request.resolve(names, policy); refusal != nil {
				return nil, refusal.at(request.line)
			}
			if equal, found := graph.Find(link.Link); found {
				all = append(all, equal)
				continue
			}
			if refusal := graph.admit(link, names); refusal != nil {
				return nil, refusal.at(request.line)
			}
			graph.add(link, request.line)
			all, created = append(all, link), append(created, link)
		}
		return created, nil
	})
	if err != nil {
		return nil, err
	}
	return &Result{Links: show(all), Created: len(created)}, nil
}

// NewID makes an id that is short enough to type.
func NewID() string {
	return strings.ToLower(rand.Text()[:12])
}

func (r Request) check() *Refusal {
	if r.Kind != merge.Same && r.Kind != merge.Different {
		return refuse(Invalid, "kind", "the kind must be same or different")
	}
	for i, id := range r.ids() {
		if id == "" || utf8.RuneCountInString(id) > MaxID || !isText(id) {
			return refuse(Invalid, ends[i], "the %s id must be text of 1 to %d characters", ends[i], MaxID)
		}
	}
	if utf8.RuneCountInString(r.Reason) > MaxReason || !isText(r.Reason) {
		return refuse(Invalid, "reason", "the reason must be text of at most %d characters", MaxReason)
	}
	return nil
}

var ends = [2]string{"first", "second"}

func (r Request) ids() [2]string {
	return [2]string{strings.TrimSpace(r.First), strings.TrimSpace(r.Second)}
}

// isText reports whether PostgreSQL can store the value.
func isText(value string) bool {
	return utf8.ValidString(value) && !strings.ContainsRune(value, 0)
}

func show(stored []store.Link) []Link {
	links := slices.Grow([]Link{}, len(stored))
	for _, l := range stored {
		links = append(links, Link{l.ID, l.Kind, l.First.String(), l.Second.String(), l.Author, l.Reason, l.CreatedAt})
	}
	return links
}
