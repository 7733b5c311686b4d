package shell

import "testing"

func TestBindingIsReadBack(t *testing.T) {
	for _, name := range []string{"x", "body temp", "a=b", "=", "-x", "-a=b", "größe"} {
		for _, value := range []string{"", "3", "a=b", "`odd label`", "{`a=b`: 1}"} {
			spelled, got, ok := CutBinding(Binding(name, value))
			if !ok || Name(spelled) != name || got != value {
				t.Errorf("%q was read as %q and %q", Binding(name, value), Name(spelled), got)
			}
		}
	}
}

func TestBackquotesThatEncloseNoWholeNameStay(t *testing.T) {
	for arg, want := range map[string]string{"it`s=1": "it`s", "`a|b`|c=1": "`a|b`|c", "`a`|`b=c`=1": "`a`|`b=c`"} {
		if spelled, value, _ := CutBinding(arg); Name(spelled) != want || value != "1" {
			t.Errorf("%q was read as %q and %q", arg, Name(spelled), value)
		}
	}
}
