package shell

import "strings"

// Binding spells NAME=VALUE, with the name in backquotes if it would pass for a flag or end too soon.
func Binding(name, value string) string {
	if strings.HasPrefix(name, "-") || strings.Contains(name, "=") {
		name = "`" + name + "`"
	}
	return name + "=" + value
}

// CutBinding splits NAME=VALUE at the first = that is not in backquotes. A backquote
// with no partner is an ordinary character.
func CutBinding(arg string) (name, value string, ok bool) {
	quoted := false
	for i, r := range arg {
		if r == '`' {
			quoted = !quoted
		} else if r == '=' && !quoted {
			return arg[:i], arg[i+1:], true
		}
	}
	return strings.Cut(arg, "=")
}

// Name returns a name without the backquotes that may enclose it.
func Name(spelled string) string {
	if parts := strings.Split(strings.TrimSpace(spelled), "`"); len(parts) == 3 && parts[0] == "" && parts[2] == "" {
		return parts[1]
	}
	return spelled
}

// Names returns some bindings with [Name] applied to each.
func Names(bindings map[string]string) map[string]string {
	named := make(map[string]string, len(bindings))
	for spelled, value := range bindings {
		named[Name(spelled)] = value
	}
	return named
}
