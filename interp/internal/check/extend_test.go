package check_test

import (
	"testing"

	"github.com/fzl-lang/fzl/parser"
)

func TestExtendAddsRulesOnlyToOutputsThatNothingReads(t *testing.T) {
	const source = "input a, b in 0..1\noutput y\noutput z\nif a then y = 1\nif 0 < y then z = 2\n"
	for added, want := range map[string]string{
		"if b then z = 3\n": "weighted(<(0, y), 2, b, 3)",
		"if b then y = 3\n": "",
		"let k = 1\n":       "",
	} {
		before := checked(t, source)
		after := before.Extend(t.Context(), parser.Extend(before.Model.File, []byte(source+added), parser.Options{}))
		got := ""
		if after != nil {
			got = spell(after.Model.Outputs[1].Value.Args[0])
		} else if string(before.Model.File.Source) != source || len(before.Model.Rules) != 2 {
			t.Errorf("%q is refused, but changes the model", added)
		}
		if got != want {
			t.Errorf("after %q, z is %q, want %q", added, got, want)
		}
	}
}
