package server

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// A server with an embedded store serves its backups on a loopback port. The port and a secret are in
// this file of the data folder, so whoever may read the stores may ask, and nobody else. A Unix socket
// would do the same, but its path may be only about 100 bytes long.
const backupAddressFile = "backup-address"

var errNoServer = errors.New("no server is running on that folder")

// serveBackups serves until stop is called.
func (s *services) serveBackups(ctx context.Context, c config) (stop func() error, err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "localhost:0")
	if err != nil {
		return nil, fmt.Errorf("listening for \"server backup\": %w", err)
	}
	secret, path := rand.Text(), filepath.Join(c.rooms.DataDir, backupAddressFile)
	if err := os.WriteFile(path, []byte(listener.Addr().String()+" "+secret), 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	server := &http.Server{ReadHeaderTimeout: headerTimeout, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte(secret)) != 1 {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Type", "application/zip")
		if err := s.writeBackup(r.Context(), c.rooms.DataDir, w); err != nil {
			c.log.Error("a backup failed", "error", err)
			panic(http.ErrAbortHandler)
		}
	})}
	server.SetKeepAlivesEnabled(false)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		_ = server.Serve(listener) // It ends when the server is closed.
	}()
	return func() error {
		_ = os.Remove(path) // One that is left behind does no harm.
		err := server.Close()
		<-stopped
		return err
	}, nil
}

// fetchBackup copies a backup from the server that is running on a data folder.
func fetchBackup(ctx context.Context, dataDir string, w io.Writer) error {
	text, err := os.ReadFile(filepath.Join(dataDir, backupAddressFile)) //nolint:gosec // The operator names the folder.
	if errors.Is(err, os.ErrNotExist) {
		return errNoServer
	} else if err != nil {
		return err
	}
	address, secret, _ := strings.Cut(string(text), " ")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address, nil)
	if err != nil {
		return errNoServer
	}
	request.Header.Set("Authorization", secret)
	response, err := new(http.Transport).RoundTrip(request)
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return errNoServer
	}
	if err == nil {
		defer response.Body.Close()
		if response.Header.Get("Content-Type") != "application/zip" {
			return errNoServer // It was killed, and another program has its port.
		}
		_, err = io.Copy(w, response.Body)
	}
	if err != nil {
		return fmt.Errorf("the server did not finish the backup, and its log may say why: %w", err)
	}
	return nil
}
