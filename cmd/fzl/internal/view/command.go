package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/internal/shell"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// command returns the line for a POSIX shell that gives the page's results.
func (s *state) command(q question) string {
	words := []string{"fzl", "run", s.path}
	for _, c := range s.Controls[:len(s.model.Inputs)] {
		words = append(words, shell.Binding(c.Name, q.text(c)))
	}
	words = append(words, s.Flags...)
	constants := make(map[string]string)
	maps.Copy(constants, s.Constants)
	maps.Copy(constants, s.movedConstants(q))
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		words = append(words, "--set", shell.Binding(name, constants[name]))
	}
	if s.Until != nil {
		words = append(words, "--until", value.Number(*s.Until).String())
	}
	for i, word := range words {
		words[i] = shell.Quote(word)
	}
	return strings.Join(words, " ")
}
