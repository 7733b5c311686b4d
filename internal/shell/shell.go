// Package shell spells the commands that fzl suggests, so that they can be pasted, and reads
// their NAME=VALUE arguments.
package shell

import (
	"strings"

	"github.com/fzl-lang/fzl/internal/lazy"
)

// A leading = is not plain, since zsh takes what follows for a command.
var plain = lazy.Regexp(`^[\pL\pN_+./:,-][\pL\pN_+./:,=-]*$`)

// Quote returns text as one word of a POSIX shell.
func Quote(text string) string {
	if plain().MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
