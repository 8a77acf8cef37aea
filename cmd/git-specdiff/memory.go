package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector sets when the next garbage collection comes, given the bytes in
// use, and does so again after it. A small heap may grow by 16 MB, so most
// commands end without a collection; a large one by half, to save memory.
func paceCollector(live uint64) {
	const room, leastHeap, leastPercent = 16 << 20, 4 << 20, 50
	debug.SetGCPercent(max(int(100*room/max(live, leastHeap)), leastPercent))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		paceCollector(sample[0].Value.Uint64())
	}, struct{}{})
}
