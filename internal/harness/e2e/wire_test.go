package e2e

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// wire is a TCP proxy. A connection that was open at any time during a fault never works again, so
// getting over a fault takes a time-out and a new connection.
type wire struct {
	address string

	mu    sync.Mutex
	fault func(*circuit) // nil while the wire is whole
	open  []*circuit
}

type circuit struct {
	client, server net.Conn
	silent         atomic.Bool
}

func reset(c *circuit) {
	_ = c.client.Close()
	_ = c.server.Close()
}

// silence drops every byte and closes nothing, as a firewall does.
func silence(c *circuit) { c.silent.Store(true) }

func newWire(t testing.TB, target string) *wire {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	w := &wire{address: listener.Addr().String()}
	t.Cleanup(func() {
		_ = listener.Close()
		w.spoil(reset)
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go w.connect(client, target)
		}
	}()
	return w
}

func (w *wire) connect(client net.Conn, target string) {
	server, err := net.Dial("tcp", target)
	if err != nil {
		_ = client.Close()
		return
	}
	c := &circuit{client: client, server: server}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.open = append(w.open, c); w.fault != nil {
		w.fault(c)
	}
	go c.carry(client, server)
	go c.carry(server, client)
}

func (c *circuit) carry(to, from net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if c.silent.Load() {
			_, _ = io.Copy(io.Discard, from)
			_ = c.server.Close() // so that it holds no lock for a client that it cannot hear
			return
		}
		if _, unsent := to.Write(buffer[:n]); err != nil || unsent != nil {
			reset(c)
			return
		}
	}
}

func (w *wire) spoil(fault func(*circuit)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fault = fault
	for _, c := range w.open {
		fault(c)
	}
}

func (w *wire) mend() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.fault = nil
}
