package main

import (
	"runtime"
	"runtime/debug"
)

// paceCollector sets when the next garbage collection comes, given the bytes in
// use, and does so again after it. A small heap may grow by 32 MB, so most
// commands end without a collection; a large one by half, to save memory.
func paceCollector(live uint64) {
	const room, leastHeap, leastPercent = 32 << 20, 4 << 20, 50
	percent := max(100*room/max(live, leastHeap), leastPercent)
	debug.SetGCPercent(int(percent))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		var stats runtime.MemStats // package metrics has the live bytes, but slows every start of the program
		runtime.ReadMemStats(&stats)
		paceCollector(stats.NextGC * 100 / (100 + percent))
	}, struct{}{})
}
