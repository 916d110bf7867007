package load

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
)

var crowds = flag.String("crowds", "10000,30000", "the numbers of connections for BenchmarkMassReconnect")

// reconnectNodes keeps each process of the benchmark under a limit of 20,000 open files.
const reconnectNodes = 2

// BenchmarkMassReconnect cuts all of a crowd's connections at once, and times their return. Each node
// has a load command of its own, and all share one Redis. Run it with -benchtime 1x.
func BenchmarkMassReconnect(b *testing.B) {
	for crowd := range strings.SplitSeq(*crowds, ",") {
		connections, err := strconv.Atoi(crowd)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(crowd, func(b *testing.B) {
			var median, last, back, errors float64
			for b.Loop() {
				median, last, back, errors = 0, 0, 0, 0
				for _, r := range cutCrowd(b, connections) {
					median, last = median+r.Reconnect.P50/reconnectNodes, max(last, r.Reconnect.Max)
					back += float64(r.Reconnect.Count)
					for kind, count := range r.Errors {
						b.Logf("%s: %d times", kind, count)
						errors += float64(count)
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median/1000, "s-median")
			b.ReportMetric(last/1000, "s-last")
			b.ReportMetric(last*1000/back, "µs/connection")
			b.ReportMetric(errors, "errors")
		})
	}
}

// cutCrowd runs the load commands, which begin together once all are connected, and returns their reports.
func cutCrowd(b *testing.B, connections int) []report {
	type loader struct {
		*testkit.Process
		begin  io.Closer
		report strings.Builder
	}
	redis := redistest.Start(b, "--appendonly", "no")
	var loaders [reconnectNodes]loader
	for i := range loaders {
		node := testkit.StartServer(b, "--redis", redis.URL, "--redis-volatile", "--rate-limits=false")
		cmd := loadCommand(b, fmt.Sprintf("%s --rooms %d --pace 30s --duration 4s --reconnect --hold --json", node.URL, connections/2/reconnectNodes))
		cmd.Stdout = &loaders[i].report
		begin, err := cmd.StdinPipe()
		if err != nil {
			b.Fatal(err)
		}
		loaders[i].begin, loaders[i].Process = begin, testkit.Start(b, cmd)
	}
	for i := range loaders {
		awaitLong(b, func() bool { return loaders[i].Exited() || strings.Contains(loaders[i].Output(), holding) })
	}
	for i := range loaders {
		_ = loaders[i].begin.Close()
	}
	reports := make([]report, len(loaders))
	for i := range loaders {
		awaitLong(b, loaders[i].Exited)
		if json.Unmarshal([]byte(loaders[i].report.String()), &reports[i]) != nil || reports[i].Reconnect == nil {
			b.Fatalf("the load command failed: %s", loaders[i].Output())
		}
	}
	return reports
}

// awaitLong waits for what may take longer than a test is allowed. The load command bounds its own waits.
func awaitLong(b *testing.B, holds func() bool) {
	for waiting := true; waiting && !holds(); {
		waiting = sleep(b.Context(), patience/600)
	}
}
