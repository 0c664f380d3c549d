// Writes each of Go's goroutine, mutex, block and heap profiles, as text and as protobuf.
package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"sync"
	"time"
)

var lock sync.Mutex
var kept [][]byte
var stranded int

func wait() {
	select {}
}

// Until a goroutine is parked, its stack is another.
func awaitParking() {
	stacks := make([]byte, 1<<20)
	for bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte("[select (no cases)")) < stranded {
		time.Sleep(time.Millisecond)
	}
}

func strand(tenant string, count int) {
	pprof.Do(context.Background(), pprof.Labels("tenant", tenant), func(context.Context) {
		for i := 0; i < count; i++ {
			go wait()
		}
	})
	stranded += count
	awaitParking()
}

func contend() {
	var done sync.WaitGroup
	for i := 0; i < 40; i++ {
		done.Add(1)
		go func() {
			lock.Lock()
			time.Sleep(time.Millisecond)
			lock.Unlock()
			done.Done()
		}()
	}
	done.Wait()
}

func write(kind string, number int) {
	for debug, suffix := range []string{"pb.gz", "txt"} {
		file, _ := os.Create(fmt.Sprintf("%s.%d.%s", kind, number, suffix))
		pprof.Lookup(kind).WriteTo(file, debug)
		file.Close()
	}
}

func main() {
	runtime.SetMutexProfileFraction(2)
	runtime.SetBlockProfileRate(1)
	contend()
	for round := 1; round <= 4; round++ {
		strand(`north "1"`, 10)
		strand("south", 1)
		kept = append(kept, make([]byte, 4<<20))
		write("goroutine", round)
	}
	runtime.GC()
	for _, kind := range []string{"mutex", "block", "threadcreate", "heap"} {
		write(kind, 1)
	}
}
