package cgen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/internal/defuzz"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/interp/internal/numeric"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// An aggregate is a fuzzy set on a range, with the node of each of its terms.
type aggregate struct {
	fuzzy.Output
	about     string
	terms     []*node        // one for each shape
	concluded map[int]string // how rules spell each shape
	place     model.Place
}

func newAggregate(o fuzzy.Output, n *node, terms []*node) *aggregate {
	f := n.args[0].firing()
	a := &aggregate{Output: o, about: cmp.Or(f.about, "set"), terms: terms, place: n.place, concluded: make(map[int]string)}
	for _, r := range f.rules {
		if r.said != nil {
			a.concluded[o.Slots[r.slot%len(o.Slots)].Shape] = ast.Sprint(r.said.Decl.Value)
		}
	}
	return a
}

func (a *aggregate) termName(shape int) string {
	if term := a.concluded[shape]; term != "" && len(term) < lineWidth/2 {
		return term
	} else if _, term, is := strings.Cut(a.terms[shape].name, " is "); is {
		return term
	}
	return fmt.Sprint("term ", shape)
}

// A measurement is a function that sets up some aggregates and measures them.
type measurement struct {
	*generator
	captured []*node // what its terms read beside the position
	lines    []string
}

func (m *measurement) line(format string, args ...any) {
	m.lines = append(m.lines, fmt.Sprintf(format, args...))
}

func (g *generator) defuzzifier(n *node, o fuzzy.Output) code {
	a := newAggregate(o, n, n.args[1:])
	about := fmt.Sprintf("The %v of what is concluded about %s.", o.Method, a.about)
	if loop := g.closedCentroid(a); loop != "" {
		function := g.names.global(fmt.Sprint(a.about, " ", o.Method))
		if n.args[0].mayBeNaN() {
			loop = fmt.Sprintf("if (isnan(%s)) return NAN;\n%s", g.greatestOf(name("strength"), len(o.Slots), true).text, loop)
		}
		g.global("%s\nstatic double %s(const double *strength)\n{\n    fzl_moments m = {0, 0};\n%s\n    return fzl_centre(m, %s, %s);\n}",
			comment(about), function, indent(loop), g.number(o.Low), g.number(o.High))
		strengths, _ := g.plainStrengths(n.args[0], false)
		return call(function, strengths)
	}
	m := &measurement{generator: g}
	m.line("fzl_set set;")
	traits := m.setUp(a, "set", "strength")
	m.line("if (!fzl_is_defined(&set)) return NAN;")
	m.defuzzify(a, traits)
	return m.finish(about, "double", fmt.Sprint(a.about, " ", o.Method), n.args[0])
}

func (m *measurement) defuzzify(a *aggregate, t traits) {
	method := "fzl_" + a.Method.String()
	if !m.library.has(method) {
		m.refuse(a.place, "the method %v", a.Method)
	}
	switch {
	case a.Samples != nil && a.Method.SeeksMaxima():
		inRuns := 0
		if a.Method == fuzzy.MeanOfFirstMaxima {
			inRuns = 1
		}
		m.line("return %s(fzl_sampled_maxima(&set, %s, %d));", method, m.samples(a), inRuns)
	case a.Method.SeeksMaxima():
		m.line("return %s(%s);", method, m.maxima(a, t))
	case a.Samples != nil || !t.hasArea:
		m.line("return fzl_sampled_%v(&set, %s);", a.Method, m.samples(a))
	case t.hasPoints:
		m.integrate(a, t, "set")
		m.line("double x = %s(&set);", method)
		m.line("return isnan(x) ? fzl_sampled_%v(&set, %s) : x;", a.Method, m.samples(a))
	default:
		m.integrate(a, t, "set")
		m.line("return %s(&set);", method)
	}
}

func (m *measurement) maxima(a *aggregate, t traits) string {
	const faint = 0x1p-100
	flattens := func(s fuzzy.Slot) bool { return s.Implication.Apply(faint, 0.5) == faint }
	bends := func(s fuzzy.Slot) bool { return s.Implication.Norm().Creases != nil || s.Implication.HasZeroDivisors() }
	if a.Aggregation == fuzzy.Max && slices.ContainsFunc(a.Slots, flattens) && !slices.ContainsFunc(a.Slots, bends) {
		m.line("fzl_keep_highest(&set);\nfzl_unflatten(&set);")
	} else if a.Aggregation == fuzzy.Max && len(a.Slots) > 1 {
		m.line("fzl_keep_highest(&set);")
	}
	end, isSmooth := "fzl_monotone_end", 0
	if a.Aggregation == fuzzy.Max || t.isLinear {
		end = "fzl_stretch_end"
	} else if a.Aggregation == fuzzy.Sum {
		isSmooth = 1
	}
	if gamma, ok := defuzz.HamacherFamily[a.Aggregation]; ok {
		m.line("fzl_search search = {&set, fzl_read_odds, fzl_saturation_end, 1, %s / FZL_TIE, %v};", m.number(fuzzy.Tie), gamma)
	} else {
		m.line("fzl_search search = {&set, fzl_read_degree, %s, %d, 0, 0};", end, isSmooth)
	}
	return "fzl_find_maxima(&search)"
}

// integrate chooses how a set is integrated. An error in the area moves a bisector far, if it lies in a valley.
func (m *measurement) integrate(a *aggregate, t traits, set string) {
	switch {
	case t.isLinear:
		m.line("%s.integrate = fzl_integrate_line;", set)
	case t.isStraight || a.Method == fuzzy.Bisector:
		m.line("fzl_use_curves(&%s, 1e-10);", set)
	default:
		m.line("fzl_use_curves(&%s, 2e-4);", set)
	}
}

// samples declares the positions at which a set is read, and returns their name.
func (m *measurement) samples(a *aggregate) string {
	if a.Samples == nil {
		m.line("fzl_samples samples = {fzl_knot_sample, FZL_STEPS};")
		return "samples"
	}
	count, width := len(a.Samples), a.High-a.Low
	follows := func(formula func(k float64) float64) bool {
		for k, x := range a.Samples[:count-1] {
			if x != formula(float64(k)) {
				return false
			}
		}
		return count > mostUnlisted
	}
	low, n := m.literal(a.Low).real().text, m.literal(float64(count)).real().text
	var sample string
	switch {
	case follows(func(k float64) float64 { return a.Low + float64((k+0.5)*(width/float64(count))) }):
		sample = fmt.Sprintf("%s + ((double)k + 0.5) * (%s / %s)", low, m.literal(width).real().text, n)
	case follows(func(k float64) float64 { return a.Low + width*k/float64(count-1) }) && a.Samples[count-1] == a.High:
		sample = fmt.Sprintf("k == %d ? %s : %s + %s * (double)k / %[1]d", count-1, m.number(a.High), low, m.number(width))
	default:
		sample = fmt.Sprintf("FZL_NUMBER(%s[k])", m.table("Where "+a.about+" is sampled.", "double", a.about+" samples", m.numbers(a.Samples...)))
	}
	function := m.names.global(a.about + " sample")
	m.global("static double %s(const fzl_set *set, long k, double before)\n{\n    (void)set, (void)before;\n    return %s;\n}", function, sample)
	m.line("fzl_samples samples = {%s, %d};", function, count)
	return "samples"
}

// finish adds the function, and returns a call of it on the strengths of a firing, if it has one.
func (m *measurement) finish(about, result, function string, firing *node, more ...code) code {
	var parameters []string
	var args []code
	if firing != nil {
		strengths, lift := m.plainStrengths(firing, true)
		parameters, args = []string{"double *strength", "double lift"}, []code{strengths, lift}
	}
	if m.captured != nil {
		parameters, args = append(parameters, "const double *value"), append(args, m.array(function+" values", m.storedAll(m.captured)))
	}
	if more != nil {
		parameters = append(parameters, "double *ends")
	}
	function = m.names.global(function)
	m.global("%s\nstatic %s %s(%s)\n{\n%s\n}", comment(about), result, function, cmp.Or(strings.Join(parameters, ", "), "void"), indent(strings.Join(m.lines, "\n")))
	return call(function, append(args, more...)...)
}

func (g *generator) typeReducer(n *node, op numeric.TypeReducer) code {
	terms := n.args[1:]
	lower, upper := newAggregate(op.Lower, n, terms[:len(op.Lower.Shapes)]), newAggregate(op.Upper, n, terms[len(op.Lower.Shapes):])
	about := upper.about
	lower.Method, lower.about, upper.Method, upper.about = fuzzy.Centroid, about+" lower", fuzzy.Centroid, about+" upper"
	m := &measurement{generator: g}
	m.line("fzl_set lower, upper;")
	below, above := m.setUp(lower, "lower", "strength"), m.setUp(upper, "upper", fmt.Sprint("strength + ", len(lower.Slots)))
	m.line("if (!fzl_is_defined(&lower) || !fzl_is_defined(&upper)) return;")
	byArea := upper.Samples == nil && above.hasArea
	if byArea {
		m.integrate(lower, below, "lower")
		m.integrate(upper, above, "upper")
		m.line("ends[0] = fzl_extreme_centroid(&lower, &upper, 1);\nends[1] = fzl_extreme_centroid(&lower, &upper, -1);")
	}
	if byArea && above.hasPoints {
		m.line("if (!isnan(ends[0])) return;")
	}
	if !byArea || above.hasPoints {
		m.line("ends[0] = fzl_sampled_extreme_centroid(&lower, &upper, %s, 1);\nends[1] = fzl_sampled_extreme_centroid(&lower, &upper, %[1]s, -1);", m.samples(upper))
	}
	ends := name(g.names.local(about + " ends"))
	reduce := m.finish("The least and the greatest centroid of what is concluded about "+about+".", "void", about+" reduce", n.args[0], ends)
	g.line("double %s[2] = {NAN, NAN};\n%s;", ends.text, reduce.text)
	return ends
}

func (g *generator) height(n *node, op numeric.Height) code {
	alone := fuzzy.Output{Low: op.Low, High: op.High, Shapes: []fuzzy.Shape{nil}, Slots: []fuzzy.Slot{{Implication: fuzzy.Product}}}
	a, m := &aggregate{Output: alone, about: "set", terms: n.args, place: n.place}, &measurement{generator: g}
	m.line("double strength[1] = {1}, lift = 0;\nfzl_set set;")
	traits := m.setUp(a, "set", "strength")
	m.line("return fzl_is_defined(&set) ? fzl_height(%s) : NAN;", m.maxima(a, traits))
	return m.finish("The greatest degree of a set.", "double", "set height", nil)
}
