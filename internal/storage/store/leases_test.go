package store_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// These variables make the test binary a writer that never finishes.
const (
	writerData     = "ONEPART_TEST_WRITER_DATA"
	writerDatabase = "ONEPART_TEST_WRITER_DATABASE"
)

func TestMain(m *testing.M) {
	if dataDir, isWriter := os.LookupEnv(writerData); isWriter {
		fmt.Println(writeUntilKilled(dataDir, os.Getenv(writerDatabase)))
		return
	}
	m.Run()
}

func writeUntilKilled(dataDir, databaseURL string) error {
	s, err := store.Open(context.Background(), dataDir, databaseURL)
	if err != nil {
		return err
	}
	return s.WriteCatalog(context.Background(), "ck", true, func() error {
		fmt.Println("writing")
		_, err := io.ReadAll(os.Stdin)
		return err
	})
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for " + what)
		}
	}
}

// leaseExpiry is when the latest lease lapses, or zero if there is none.
func (p place) leaseExpiry(t *testing.T) (expiry int64) {
	t.Helper()
	db := p.connect(t)
	defer db.Close()
	mustSucceed(t, db.QueryRowContext(t.Context(), `SELECT coalesce(max(expires_at), 0) FROM write_leases`).Scan(&expiry))
	return expiry
}

func TestAWriteRaisesTheCatalogOnceAtItsEnd(t *testing.T) {
	eachPlace(t, func(t *testing.T, p place) {
		s := p.open(t)
		mustSucceed(t, s.WriteCatalog(t.Context(), "ck", false, func() error {
			first := p.leaseExpiry(t)
			eventually(t, "a renewal", func() bool { return p.leaseExpiry(t) > first })
			wantRevision(t, s, domain.Revision{})
			return nil
		}))
		wantRevision(t, s, domain.Revision{Catalog: 1})
		if p.leaseExpiry(t) != 0 {
			t.Error("the lease outlived its writer")
		}
	})
}

func TestAnInterruptedWriteRaisesTheCatalog(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, interrupt := context.WithCancel(t.Context())
		err := s.WriteCatalog(ctx, "ck", true, func() error {
			interrupt()
			return ctx.Err()
		})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		wantRevision(t, s, domain.Revision{Catalog: 1, FormerKeys: true})
	})
}

func TestNothingIsWrittenWithoutALease(t *testing.T) {
	s := storetest.Open(t, "")
	mustSucceed(t, s.Close())
	err := s.WriteCatalog(t.Context(), "ck", false, func() error {
		t.Error("the write ran")
		return nil
	})
	if !errors.Is(err, domain.ErrStore) {
		t.Errorf("got %v", err)
	}
}

func TestAKilledWriterRaisesTheCatalog(t *testing.T) {
	eachPlace(t, func(t *testing.T, p place) {
		s := p.open(t)
		writer := exec.CommandContext(t.Context(), os.Args[0])
		writer.Env = append(os.Environ(), writerData+"="+p.dataDir, writerDatabase+"="+p.databaseURL)
		_, err := writer.StdinPipe()
		mustSucceed(t, err)
		output, err := writer.StdoutPipe()
		mustSucceed(t, err)
		mustSucceed(t, writer.Start())
		said, _ := bufio.NewReader(output).ReadString('\n')
		mustSucceed(t, writer.Process.Kill())
		if err := writer.Wait(); err == nil || said != "writing\n" {
			t.Fatalf("the writer said %q and ended with %v", said, err)
		}
		eventually(t, "the raise", func() bool {
			revisions, err := s.Revisions(t.Context())
			mustSucceed(t, err)
			return revisions["ck"].Catalog > 0
		})
		wantRevision(t, s, domain.Revision{Catalog: 1, FormerKeys: true})
	})
}

func TestReplicasCountALapsedLeaseOnce(t *testing.T) {
	eachPlace(t, func(t *testing.T, p place) {
		replicas := []*store.Store{p.open(t), p.open(t), p.open(t)}
		p.exec(t, `INSERT INTO write_leases VALUES ('dead', 'ck', FALSE, 0), ('alive', 'ck', TRUE, 9000000000000000)`)
		var group sync.WaitGroup
		for _, s := range replicas {
			group.Go(func() {
				if _, err := s.Revisions(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		wantRevision(t, replicas[0], domain.Revision{Catalog: 1})
	})
}

func TestAWriterThatWasTakenForDeadRenewsAndRaisesAgain(t *testing.T) {
	eachPlace(t, func(t *testing.T, p place) {
		s := p.open(t)
		mustSucceed(t, s.WriteCatalog(t.Context(), "ck", false, func() error {
			// A renewal may come between the two steps, and then they are tried again.
			eventually(t, "the lapse", func() bool {
				p.exec(t, `UPDATE write_leases SET expires_at = 0`)
				revisions, err := s.Revisions(t.Context())
				mustSucceed(t, err)
				return revisions["ck"].Catalog > 0
			})
			eventually(t, "a new lease", func() bool { return p.leaseExpiry(t) > 0 })
			wantRevision(t, s, domain.Revision{Catalog: 1})
			return nil
		}))
		wantRevision(t, s, domain.Revision{Catalog: 2})
	})
}
