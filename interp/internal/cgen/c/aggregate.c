/* The curves on which a norm bends or jumps: where its two degrees are equal, and where they sum to 1. */
enum { FZL_EQUAL = 1, FZL_COMPLEMENTARY = 2 };

/* A set is the aggregate of some conclusions, each a term under a strength. It is measured from
 * left to right, one smooth stretch at a time. A stretch ends at the next knot of a term, which is
 * a corner, a peak or a jump, and so each term is monotone on it. It ends sooner if an implication
 * or the aggregation crosses a crease, which then shows as a change of sign between its ends.
 * Degrees are read a margin inside those ends, to stay on the right side of a jump. */
typedef struct fzl_set fzl_set;
struct fzl_set {
    double low, high, margin;
    double *strength; /* of each conclusion */
    int count;
    double lift;         /* the logarithm of what faint strengths were multiplied by */
    const double *value; /* what moving terms depend on */

    double (*term)(const fzl_set *set, int i, double x);
    double (*knot)(const fzl_set *set, int i, double x); /* the term's first beyond x */
    double (*imply)(int i, double strength, double degree);
    double (*join)(double x, double y);
    int imply_creases, join_creases, probes, is_max;
    double (*stretch_end)(const fzl_set *set, double from);

    fzl_moments (*integrate)(const fzl_set *set, double from, double to);
    double height, precision; /* which set the error that an integral may have */
};

/* No sweep takes more steps than this. */
#define FZL_STEPS 30000

static void fzl_start(fzl_set *set, double low, double high, double *strength, int count)
{
    set->low = low;
    set->high = high;
    set->margin = 2 * FZL_EPSILON * fmax(fabs(low), fabs(high));
    set->strength = strength;
    set->count = count;
    set->lift = set->height = set->precision = 0;
    set->value = 0;
    set->knot = 0;
    set->integrate = 0;
    set->stretch_end = 0;
    set->imply_creases = set->join_creases = set->probes = set->is_max = 0;
}

/* The first of some ascending knots that lies beyond x. */
static double fzl_knot_after(double x, const double *knots, int count)
{
    int first = 0, end = count;
    while (first < end) {
        int middle = first + (end - first) / 2;
        if (FZL_NUMBER(knots[middle]) > x) end = middle;
        else first = middle + 1;
    }
    return first < count ? FZL_NUMBER(knots[first]) : INFINITY;
}

/* The nearer of two knots beyond x, given that the first is beyond it. */
static double fzl_sooner(double x, double knot, double other)
{
    return x < other && other < knot ? other : knot;
}

/* Under drastic_sum the faintest degree counts, so one that is above 0 is kept from underflowing. */
static double fzl_keep_tail(double degree, int is_above_zero)
{
    const double least = FZL_EPSILON * FZL_EPSILON * FZL_EPSILON * FZL_EPSILON * FZL_EPSILON;
    return is_above_zero && degree < least ? least : degree;
}

/* A formula that has no value at just one position, as sin(x) / x at 0, takes the value beside it. */
static double fzl_term_at(const fzl_set *set, int i, double x)
{
    double degree = set->term(set, i, x);
    return isnan(degree) ? set->term(set, i, x + 2 * set->margin) : degree;
}

static double fzl_conclusion_at(const fzl_set *set, int i, double x)
{
    return set->imply(i, set->strength[i], fzl_term_at(set, i, x));
}

/* The aggregate of the conclusions before the given one. */
static double fzl_partial_at(const fzl_set *set, int end, double x)
{
    double degree = 0;
    for (int i = 0; i < end; i++) {
        if (set->strength[i] > (set->is_max ? degree : 0)) degree = set->join(degree, fzl_conclusion_at(set, i, x));
    }
    return degree;
}

static double fzl_at(const fzl_set *set, double x)
{
    return fzl_partial_at(set, set->count, x);
}

/* Whether every strength has a value, and every term that is concluded. */
static int fzl_is_defined(const fzl_set *set)
{
    double anywhere = set->low + 0.381966 * (set->high - set->low);
    for (int i = 0; i < set->count; i++) {
        if (isnan(set->strength[i]) || (set->strength[i] > 0 && isnan(fzl_term_at(set, i, anywhere)))) return 0;
    }
    return 1;
}

/* 1 if a degree rises from a to b, -1 if it falls, and 0 if rounding could explain the change. */
static int fzl_trend(double a, double b)
{
    double noise = 8 * FZL_EPSILON * a;
    return (b > a + noise) - (b < a - noise);
}

/* Finds where a term turns between two positions, given its trends before and after. */
static double fzl_find_turn(const fzl_set *set, int i, double from, double to, int before, int after)
{
    double level = fzl_term_at(set, i, before == 0 ? from : to);
    for (int step = 0; step < 100 && to - from > 2 * set->margin; step++) {
        double a = from + (to - from) / 3, b = to - (to - from) / 3, here = fzl_term_at(set, i, a);
        int is_beyond = before == 0  ? fzl_trend(level, here) == 0
                        : after == 0 ? fzl_trend(level, here) != 0
                                     : before * here < before * fzl_term_at(set, i, b);
        if (is_beyond) from = a;
        else to = before == 0 || after == 0 ? a : b;
    }
    return from + (to - from) / 2;
}

/* The first knot beyond x of a term whose knots are not known in advance. It looks for a change
 * of trend on a grid, so it can miss a feature that is narrower than a cell. */
static double fzl_search_knot(const fzl_set *set, int i, double x)
{
    const int cells = 256;
    double cell = (set->high - set->low) / cells, last = 0;
    int first = (int)fmax((x - set->low) / cell - 2, 0), before = 0;
    for (int k = first; k <= cells; k++) {
        double end = set->low + k * cell, degree = fzl_term_at(set, i, end);
        int after = fzl_trend(last, degree);
        if (k > first + 1 && after != before) {
            double turn = fzl_find_turn(set, i, end - 2 * cell, end, before, after);
            if (turn > x + set->margin) return turn;
        }
        before = after;
        last = degree;
    }
    return INFINITY;
}

/* A term is highest at a knot. */
static double fzl_term_height(const fzl_set *set, int i)
{
    double x = set->low, height = fzl_term_at(set, i, x);
    for (int step = 0; step < FZL_STEPS && x < set->high; step++) {
        height = fmax(height, fzl_term_at(set, i, x + set->margin));
        x = fmin(set->knot(set, i, x), set->high);
        height = fmax(height, fmax(fzl_term_at(set, i, x - set->margin), fzl_term_at(set, i, x)));
    }
    return height;
}

static double fzl_next_knot(const fzl_set *set, double x)
{
    double next = set->high;
    for (int i = 0; i < set->count; i++) {
        if (set->strength[i] > 0) next = fmin(next, set->knot(set, i, x));
    }
    return next;
}

/* The side of a crease on which two degrees lie, or 0 if that is lost in rounding. */
static double fzl_side(int crease, double a, double b)
{
    double side = crease == FZL_EQUAL ? a - b : fmin(a, b) - (1 - fmax(a, b));
    return fabs(side) <= 4 * FZL_EPSILON * fmin(a, b) ? 0 : side;
}

/* Returns where the i-th conclusion crosses a crease, given the sides at the ends of a stretch, or
 * that stretch's end if they agree. Its rival is another conclusion, or -1 for all before it, or i
 * for its own strength. The search is by false position in the Illinois form, with a bisection
 * whenever that is slow. */
static double fzl_crossing(const fzl_set *set, int i, int rival, int crease, double from, double to, double left, double right)
{
    double low = from + set->margin, high = to - set->margin, checked = high - low;
    int moved = 0;
    if (!((left < 0 && right > 0) || (left > 0 && right < 0)) || high - low < 2 * set->margin) return to;
    for (int step = 1; step < 200 && high - low > set->margin; step++) {
        double share = step % 4 == 0 && high - low > checked / 4 ? 0.5 : left / (left - right);
        double x = fzl_clamp(low + share * (high - low), low + set->margin / 2, high - set->margin / 2);
        double side = rival == i ? fzl_side(crease, set->strength[i], fzl_term_at(set, i, x))
                                 : fzl_side(crease, rival < 0 ? fzl_partial_at(set, i, x) : fzl_conclusion_at(set, rival, x),
                                            fzl_conclusion_at(set, i, x));
        if (side == 0) return x;
        if (step % 4 == 0) checked = high - low;
        if ((side < 0) == (left < 0)) {
            if (moved < 0 && right / 2 != 0) right /= 2;
            low = x, left = side, moved = -1;
        } else {
            if (moved > 0 && left / 2 != 0) left /= 2;
            high = x, right = side, moved = 1;
        }
    }
    return low + (high - low) / 2;
}

/* Shortens a stretch to where the implication of the i-th conclusion crosses a crease. */
static double fzl_implied_end(const fzl_set *set, int i, double from, double to)
{
    for (int crease = FZL_EQUAL; crease <= FZL_COMPLEMENTARY; crease++) {
        if (!(set->imply_creases & crease)) continue;
        to = fzl_crossing(set, i, i, crease, from, to, fzl_side(crease, set->strength[i], fzl_term_at(set, i, from + set->margin)),
                          fzl_side(crease, set->strength[i], fzl_term_at(set, i, to - set->margin)));
    }
    return to;
}

/* Shortens a stretch to where the i-th conclusion and those before it cross a crease of the
 * aggregation. Curves can cross it and come back, so their side is probed on the way. */
static double fzl_joined_end(const fzl_set *set, int i, int crease, double from, double to, double left, double right)
{
    double width = to - from;
    for (int k = set->probes; k > 0 && width > 256 * set->margin; k--) {
        double end = to - width * k / (set->probes + 1), x = end - set->margin;
        double side = fzl_side(crease, fzl_partial_at(set, i, x), fzl_conclusion_at(set, i, x));
        if ((left < 0 && side > 0) || (left > 0 && side < 0)) return fzl_crossing(set, i, -1, crease, from, end, left, side);
        if (left == 0) left = side, from = x - set->margin;
    }
    return fzl_crossing(set, i, -1, crease, from, to, left, right);
}

/* The end of the smooth stretch that starts at a position, under any aggregation. */
static double fzl_smooth_end(const fzl_set *set, double from)
{
    double to = fzl_next_knot(set, from), left = 0, right = 0;
    for (int i = 0; i < set->count; i++) {
        if (set->strength[i] > 0) to = fzl_implied_end(set, i, from, to);
    }
    for (int i = 0; i < set->count && set->join_creases; i++) {
        double own_left, own_right;
        if (!(set->strength[i] > 0)) continue;
        own_left = fzl_conclusion_at(set, i, from + set->margin);
        own_right = fzl_conclusion_at(set, i, to - set->margin);
        for (int crease = FZL_EQUAL; crease <= FZL_COMPLEMENTARY; crease++) {
            double end;
            if (!(set->join_creases & crease)) continue;
            end = fzl_joined_end(set, i, crease, from, to, fzl_side(crease, left, own_left), fzl_side(crease, right, own_right));
            if (end == to) continue;
            to = end;
            right = fzl_partial_at(set, i, to - set->margin);
            own_right = fzl_conclusion_at(set, i, to - set->margin);
        }
        left = set->join(left, own_left);
        right = set->join(right, own_right);
    }
    return to;
}

/* The end of the smooth stretch that starts at a position, under max. It follows the conclusion
 * that leads there until another overtakes it, and passes over those that stay below it. */
static double fzl_leader_end(const fzl_set *set, double from)
{
    double to = set->high, left = 0, right = 0, margin = set->margin;
    int leader = -1;
    for (int i = 0; i < set->count; i++) {
        double own = set->strength[i] > left ? fzl_conclusion_at(set, i, from + margin) : 0;
        if (own > left) left = own, leader = i;
    }
    if (leader >= 0) {
        to = fzl_implied_end(set, leader, from, fmin(to, set->knot(set, leader, from)));
        right = fzl_conclusion_at(set, leader, to - margin);
    }
    for (int i = 0; i < set->count; i++) {
        double end, own_left, own_right, least = fmin(left, right);
        if (i == leader || set->strength[i] <= least) continue;
        end = fmin(to, set->knot(set, i, from));
        own_left = fzl_conclusion_at(set, i, from + margin);
        own_right = fzl_conclusion_at(set, i, end - margin);
        if (end == to && fmax(own_left, own_right) <= least) continue;
        end = fzl_implied_end(set, i, from, end);
        if (end < to) {
            to = end;
            own_right = fzl_conclusion_at(set, i, to - margin);
            if (leader >= 0) right = fzl_conclusion_at(set, leader, to - margin);
        }
        if (own_right <= right) continue;
        end = fzl_crossing(set, i, leader, FZL_EQUAL, from, to, fzl_side(FZL_EQUAL, left, own_left), right - own_right);
        if (end == to) leader = i; /* they start level */
        to = end;
        right = fzl_conclusion_at(set, leader, to - margin);
    }
    return to;
}

/* The degree at x, as the stretch between two positions has it. */
static double fzl_inside(const fzl_set *set, double from, double to, double x)
{
    double margin = fmin(set->margin, (to - from) / 2);
    return fzl_at(set, fzl_clamp(x, from + margin, to - margin));
}
