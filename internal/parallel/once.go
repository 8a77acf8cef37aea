package parallel

import "sync"

// A OnceByKey keeps the result of a function for each key. It is safe for concurrent use.
type OnceByKey[K comparable, T any] struct {
	mu      sync.Mutex
	results map[K]func() (T, error)
}

// Get returns the result for a key, which only the first call computes.
func (o *OnceByKey[K, T]) Get(key K, compute func(K) (T, error)) (T, error) {
	o.mu.Lock()
	if o.results == nil {
		o.results = map[K]func() (T, error){}
	}
	result := o.results[key]
	if result == nil {
		result = sync.OnceValues(func() (T, error) { return compute(key) })
		o.results[key] = result
	}
	o.mu.Unlock()
	return result()
}
