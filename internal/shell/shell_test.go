package shell

import (
	"os/exec"
	"testing"
)

func TestShellReadsBackWhatIsQuoted(t *testing.T) {
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no sh")
	}
	for _, text := range []string{"x=1.5", "größe", "", "driver's age", "it's", `say "a"`, `a\b`, "#1", "~", "$HOME", "`id`", "a?[b]*", "{a,b}", "two\nlines", "x\n"} {
		got, err := exec.Command(sh, "-c", "printf '<%s>' first "+Quote(text)).Output()
		if want := "<first><" + text + ">"; err != nil || string(got) != want {
			t.Errorf("%s was read as %q, with error %v", Quote(text), got, err)
		}
	}
}

func TestPlainWordsStayBare(t *testing.T) {
	for _, text := range []string{"x=-1.5e+3", "models/größe.fzl", "--set"} {
		if got := Quote(text); got != text {
			t.Errorf("got %s, want %s", got, text)
		}
	}
}
