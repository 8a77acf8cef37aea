package mdspec

import "cmp"

// A Shape is all that counts about a block besides its text.
type Shape struct {
	Kind BlockKind
	// Depth is the block's depth in lists, where a step without a bullet counts as one with.
	Depth, Quotes int
	// Marker is the keyword of a step, whose bullet does not count, and otherwise
	// the list marker. Any number that merely follows the one before is "#.".
	Marker string
}

// Shape returns the block's shape.
func (b *Block) Shape() Shape {
	shape := Shape{b.Kind, b.Depth, b.Quotes, cmp.Or(b.Keyword, b.Marker)}
	if b.Keyword != "" {
		shape.Depth = max(b.Depth, 1)
	} else if b.Marker != "" && b.Marker != "-" && !b.Restarts {
		shape.Marker = "#."
	}
	return shape
}
