package plan

import (
	"math"

	"github.com/fzl-lang/fzl/interp/internal/model"
)

// census is what one walk of a model's graph finds.
type census struct {
	readers  map[*model.Expr]int // how many nodes take each one as an argument
	own, all int                 // see [OwnCost] and [Cost]
}

type censusKey struct{}

func censusOf(m *model.Model) *census {
	return model.Derived(m, censusKey{}, func() *census {
		const most = math.MaxInt / 4 // a lattice of imports doubles the cost at each level
		c := &census{readers: make(map[*model.Expr]int, 2*len(m.Rules))}
		for pending := m.Roots(); len(pending) > 0; {
			e := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			if e.Value != nil {
				continue
			}
			known := len(c.readers) // which tells a first reader without a second look-up
			if c.readers[e]++; len(c.readers) == known {
				continue
			}
			pending = append(pending, e.Args...)
			c.own, c.all = min(c.own+e.Cost(), most), min(c.all+e.Cost(), most)
			if e.Op == model.OpQuery {
				c.all = min(c.all+Cost(e.Query.Model), most)
			}
		}
		return c
	})
}

// Cost estimates the work of evaluating m once, with all that it asks of its imports.
func Cost(m *model.Model) int { return censusOf(m).all }

// OwnCost is the part of Cost that is not in imports.
func OwnCost(m *model.Model) int { return censusOf(m).own }
