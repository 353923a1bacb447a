package api

import (
	"encoding/json"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	progressInterval = 200 * time.Millisecond
	// longestSilence keeps a proxy from taking a long stage for a dead connection.
	longestSilence = 10 * time.Second
)

// progress is how far a stage has come. A total that is not known is -1.
type progress struct {
	Stage string `json:"stage"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// progressStream answers with JSON lines. It writes on a goroutine of its own, so that a slow reader
// cannot hold up work that others wait for.
type progressStream struct {
	response http.ResponseWriter
	latest   atomic.Pointer[progress]
	// stop returns once no more progress will be written.
	stop func()
}

// streamProgress sends the status 200. The caller calls stop, also if it panics.
func (c *call) streamProgress(firstStage string) *progressStream {
	s := &progressStream{response: c.exchange.Response()}
	s.response.Header().Set("Content-Type", "application/x-ndjson")
	s.response.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the lines back
	s.begin(firstStage)
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		s.relay(stopping)
	}()
	s.stop = sync.OnceFunc(func() {
		close(stopping)
		<-stopped
	})
	return s
}

func (s *progressStream) begin(stage string) { s.advance(stage, 0, -1) }

func (s *progressStream) advance(stage string, done, total int64) {
	s.latest.Store(&progress{stage, done, total})
}

// finish writes the last line.
func (s *progressStream) finish(line object) {
	s.stop()
	s.write(line)
}

func (s *progressStream) relay(stopping <-chan struct{}) {
	var sent *progress
	var sentAt time.Time
	for ticks := time.Tick(progressInterval); ; {
		if latest := s.latest.Load(); latest != sent || time.Since(sentAt) > longestSilence {
			s.write(object{"progress": latest})
			sent, sentAt = latest, time.Now()
		}
		select {
		case <-ticks:
		case <-stopping:
			return
		}
	}
}

// write fails only if the caller has gone, which ends the call's context too.
func (s *progressStream) write(line object) {
	_ = json.NewEncoder(s.response).Encode(line)
	_ = http.NewResponseController(s.response).Flush()
}
