package check

import (
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/ast"
)

// task is a part of a declaration that is checked once, when it is first needed.
type task struct {
	name   string // as a cycle shows it; empty for a step that users do not name
	state  taskState
	chain  int  // the longest chain of named tasks that ends in this one
	isRead bool // another task has used its results
}

// reopen makes a named task run again when it is next needed.
func (t *task) reopen() { t.state, t.chain = waiting, t.chain-1 }

type taskState uint8

const (
	waiting taskState = iota
	running
	finished
	cyclic
)

// once runs work unless t has run, and reports whether its results can be used.
// from is the syntax that needs them.
func (c *checker) once(t *task, from ast.Node, work func()) bool {
	switch t.state {
	case running:
		c.cycle(t, from)
		return false
	case waiting:
		if c.stopped != nil {
			return false
		}
		c.perform(t, work)
	}
	if len(c.tasks) > 0 {
		caller := c.tasks[len(c.tasks)-1]
		caller.chain, t.isRead = max(caller.chain, t.chain), true
	}
	return c.within(from, t.chain, c.config.Limits.Chain, "declarations in a chain of dependencies") && t.state == finished
}

func (c *checker) perform(t *task, work func()) {
	scope, file := c.scope, c.file
	c.scope, c.file = newScope(), c.model.File
	t.state, c.tasks = running, append(c.tasks, t)
	work()
	c.scope, c.file = scope, file
	c.tasks = c.tasks[:len(c.tasks)-1]
	if t.state == running {
		t.state = finished
	}
	if t.name != "" {
		t.chain++
	}
}

func (c *checker) cycle(t *task, from ast.Node) {
	var names []string
	for _, step := range c.tasks[slices.Index(c.tasks, t):] {
		step.state = cyclic
		if step.name != "" {
			names = append(names, brief(step.name))
		}
	}
	if len(names) == 0 {
		names = []string{quoted(from)}
	}
	const shown = 10
	if len(names) > shown {
		names = slices.Concat(names[:shown/2], []string{"…"}, names[len(names)-shown/2:])
	}
	hint := ""
	if c.model.Clock.Period > 0 {
		hint = "a loop must pass through previous(...) or integral(...) in this file"
	}
	c.fail(from, "cycle", hint, "%s depends on itself, in the cycle %s -> %[1]s", names[0], strings.Join(names, " -> "))
}
