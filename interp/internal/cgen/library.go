package cgen

import (
	"embed"
	"fmt"
	"slices"
	"strings"
)

//go:embed c
var routines embed.FS

// library holds the definitions that generated code may use, each after those that it uses itself.
type library struct {
	float       bool
	definitions []*definition
	named       map[string]*definition
}

// A definition is a function, a type or some macros, with the comment above it.
type definition struct {
	text string
	// guarded replaces the text once a caller needs NaN to spread. Only a function from a row has it.
	guarded string
}

func newLibrary(float bool) *library {
	l := &library{float: float, named: make(map[string]*definition)}
	onAVR, epsilon, tie := "#ifdef __AVR__", "1.2e-7", "4e-6"
	if !float { // on AVR a double is as a rule a float
		onAVR = "#if defined(__AVR__) && __SIZEOF_DOUBLE__ == 4"
		epsilon, tie = "(sizeof(double) < 8 ? 1.2e-7 : 2.3e-16)", "(sizeof(double) < 8 ? 4e-6 : 1e-9)"
	}
	l.add(`/* On AVR, tables stay in flash and are read from there. */
` + onAVR + `
#include <avr/pgmspace.h>
#define FZL_FLASH PROGMEM
#define FZL_NUMBER(x) pgm_read_float(&(x))
#define FZL_INDEX(x) (int)(sizeof(x) == 1 ? pgm_read_byte(&(x)) : pgm_read_word(&(x)))
#else
#define FZL_FLASH
#define FZL_NUMBER(x) (x)
#define FZL_INDEX(x) (x)
#endif`)
	l.add("/* The relative error of one rounding. */\n#define FZL_EPSILON " + epsilon)
	l.add("/* The relative difference within which two degrees are equal. */\n#define FZL_TIE " + tie)
	// These take the place of fmin and fmax, which are slow calls on many machines.
	for _, f := range [][2]string{{"min", "<"}, {"max", ">"}} {
		const form = "static double fzl_%s(double x, double y)\n{\n    return x %s y%s ? x : y;\n}"
		l.add(fmt.Sprintf(form, f[0], f[1], "")).guarded = fmt.Sprintf(form, f[0], f[1], " || isnan(x)")
	}
	for _, file := range []string{"numbers", "logarithms", "rules", "closed", "aggregate", "areas", "maxima", "maxima_search", "samples", "evidence", "subsets"} {
		text, _ := routines.ReadFile("c/" + file + ".c") // it is embedded
		l.addFile(strings.ReplaceAll(string(text), "\r\n", "\n"))
	}
	return l
}

// addFile cuts text at each blank line that is outside a definition.
func (l *library) addFile(text string) {
	var parts []string
	for part := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		if part[0] == ' ' {
			parts[len(parts)-1] += "\n\n" + part
		} else {
			parts = append(parts, part)
		}
	}
	for _, part := range parts {
		l.add(part)
	}
}

// add takes text as the definition of each name in it that has none yet.
func (l *library) add(text string) *definition {
	d := &definition{text: withOwnFunctions(text)}
	for t := range tokens(d.text) {
		if t.kind == nameToken && strings.HasPrefix(strings.ToLower(t.text), "fzl_") && !l.has(t.text) {
			l.named[t.text] = d
		}
	}
	l.definitions = append(l.definitions, d)
	return d
}

func (l *library) has(name string) bool { return l.named[name] != nil }

// withOwnFunctions replaces the functions of <math.h> that are slow or not everywhere.
func withOwnFunctions(text string) string {
	own := map[string]string{"fmin": "fzl_min", "fmax": "fzl_max", "expm1": "fzl_expm1", "log1p": "fzl_log1p"}
	var b strings.Builder
	for t := range tokens(text) {
		if name := own[t.text]; name != "" {
			t.text = name
		}
		b.WriteString(t.text)
	}
	return b.String()
}

// spread makes the function of a row undefined wherever an argument is.
func (l *library) spread(name string) {
	if d := l.named[name]; d.guarded != "" {
		d.text = withOwnFunctions(d.guarded)
	}
}

// neededBy returns the definitions that code uses, directly or not.
func (l *library) neededBy(code string) string {
	needed := make(map[*definition]bool)
	for pending := []string{code}; len(pending) > 0; pending = pending[1:] {
		for t := range tokens(pending[0]) {
			if d := l.named[t.text]; d != nil && !needed[d] {
				needed[d], pending = true, append(pending, d.text)
			}
		}
	}
	var b strings.Builder
	for _, d := range l.definitions {
		if needed[d] {
			b.WriteString(d.text + "\n\n")
		}
	}
	return b.String()
}

// mathFunctions lists those of <math.h> that have a twin for floats.
const mathFunctions = `acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 fabs fdim floor
	fma fmod hypot ldexp lgamma log log10 log2 pow remainder round sin sinh sqrt tan tanh tgamma trunc`

// translate gives the routines in text a prefix, and makes its numbers floats if they should be.
func (l *library) translate(text, prefix string) string {
	var b strings.Builder
	twins := strings.Fields(mathFunctions)
	for t, rest := range tokens(text) {
		switch {
		case l.has(t.text):
			t.text = withPrefix(t.text, prefix)
		case !l.float:
		case t.text == "double":
			t.text = "float"
		case t.kind == numberToken && strings.ContainsAny(t.text, ".e"),
			t.kind == nameToken && strings.HasPrefix(rest, "(") && slices.Contains(twins, t.text):
			t.text += "f"
		}
		b.WriteString(t.text)
	}
	return b.String()
}

func withPrefix(routine, prefix string) string {
	if routine[0] == 'F' {
		prefix = strings.ToUpper(prefix)
	}
	return prefix + routine[len("fzl"):]
}
