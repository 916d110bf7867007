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
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A server with an embedded store serves a copy of its rooms on a loopback port. The port and a secret are in
// this file of the data folder, so whoever may read the stores may ask, and nobody else. A Unix socket
// would do the same, but its path may be only about 100 bytes long.
const backupAddressFile = "backup-address"

const (
	roomsType = "application/x-doublecross-rooms"
	// databaseHeader is the path of the server's SQLite database, escaped. It is empty with PostgreSQL.
	databaseHeader = "Doublecross-Database"
	// backupTimeout bounds how long a stuck reader can make the file of rooms grow.
	backupTimeout = 10 * time.Minute
)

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
	server := &http.Server{ReadHeaderTimeout: headerTimeout, WriteTimeout: backupTimeout, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), []byte(secret)) != 1 {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Type", roomsType)
		w.Header().Set(databaseHeader, url.QueryEscape(s.Community.DB.Path()))
		if err := s.Rooms.Backup(w); err != nil {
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

// fetchRooms copies the rooms of the server that is running on a data folder, and returns where its SQLite database is.
func fetchRooms(ctx context.Context, dataDir string, w io.Writer) (database string, err error) {
	text, err := os.ReadFile(filepath.Join(dataDir, backupAddressFile)) //nolint:gosec // The operator names the folder.
	if errors.Is(err, os.ErrNotExist) {
		return "", errNoServer
	} else if err != nil {
		return "", err
	}
	address, secret, _ := strings.Cut(string(text), " ")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address, nil)
	if err != nil {
		return "", errNoServer
	}
	request.Header.Set("Authorization", secret)
	response, err := new(http.Transport).RoundTrip(request)
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return "", errNoServer
	}
	if err == nil {
		defer response.Body.Close()
		if response.Header.Get("Content-Type") != roomsType {
			return "", errNoServer // It was killed, and another program has its port.
		}
		_, err = io.Copy(w, response.Body)
	}
	if err != nil {
		return "", fmt.Errorf("the server did not finish the backup, and its log may say why: %w", err)
	}
	return url.QueryUnescape(response.Header.Get(databaseHeader))
}
