//go:build js && wasm

// Command wasm is the engine that a browser runs in a worker. app/workers/engine.js starts it, and hands it a
// message port for each call.
//
// The first message on a port is the call, later ones are a socket's commands, and null ends it. The engine
// sends replies, and null after the last. All but null are JSON text.
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/doublecross/doublecross/internal/web/device"
)

const (
	// gcPercent has garbage collected early, since WebAssembly never gives memory back.
	gcPercent = 20
	// queued is above what a page can send: it waits for the reply to each command, pings aside.
	queued = 64
)

func start() *device.Device {
	debug.SetGCPercent(gcPercent)
	// Master thinks for longer than on a server, to make up for a slower processor.
	return device.New(device.Options{BotDelay: 500 * time.Millisecond, BotTime: time.Second})
}

func main() {
	d := start()
	js.Global().Set("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		go serve(d, args[0])
		return nil
	}))
	select {}
}

func serve(d *device.Device, port js.Value) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	messages := make(chan string, queued)
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if data := args[0].Get("data"); data.IsNull() || len(messages) == queued {
			cancel()
		} else {
			messages <- data.String()
		}
		return nil
	})
	defer receive.Release()
	port.Set("onmessage", receive)
	defer port.Set("onmessage", nil)
	defer port.Call("postMessage", nil)

	var call device.Call
	if json.Unmarshal([]byte(<-messages), &call) != nil {
		return // the page takes an answer that ends with no reply for a failure
	}
	d.Serve(ctx, call, messages, func(reply device.Reply) {
		data, _ := json.Marshal(reply) // it holds only numbers and text
		port.Call("postMessage", string(data))
	})
}
