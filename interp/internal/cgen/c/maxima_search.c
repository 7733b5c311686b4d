/* Under max, only the highest conclusions bear on where the aggregate is highest. */
static void fzl_keep_highest(fzl_set *set)
{
    double top = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < set->count; i++) {
            double strength = set->strength[i], height = 0;
            if (strength > top / 2) height = set->imply(i, strength, fzl_term_height(set, i));
            if (height <= top * (1 - FZL_TIE)) set->strength[i] = 0;
            top = fmax(top, height);
        }
    }
}

static double fzl_scale(int i, double strength, double degree)
{
    (void)i;
    return strength * degree;
}

/* An implication that rises with the degree leaves the maxima of a term where they are, though a
 * weak rule can flatten it past what rounding resolves. So each term is scaled to its height instead. */
static void fzl_unflatten(fzl_set *set)
{
    for (int i = 0; i < set->count; i++) {
        if (set->strength[i] > 0) set->strength[i] = 1 / fzl_term_height(set, i);
    }
    set->imply = fzl_scale;
}

/* Rounding blurs where a gentle slope makes a norm jump, so a part is read this share of the range inside its ends. */
#define FZL_INSET fmax(1e-11, 200 * FZL_EPSILON)

/* A reading is what the search for maxima compares: a degree, or else its odds. */
typedef struct {
    double value, noise; /* by which rounding may have changed it */
} fzl_reading;

/* 1 if a reading rises from a to b, -1 if it falls, and 0 if rounding could explain the change. */
static int fzl_change(fzl_reading a, fzl_reading b)
{
    return (b.value - b.noise > a.value) - (a.value - a.noise > b.value);
}

/* A search for maxima cuts a set, from left to right, into parts that rise, fall or are level. It notes
 * each level part, and each end of a part that no slope goes on upwards from. This says how it reads
 * the set, and how it finds those ends. */
typedef struct fzl_search fzl_search;
struct fzl_search {
    const fzl_set *set;
    fzl_reading (*read)(const fzl_search *search, double x);
    double (*part_end)(const fzl_search *search, double from);
    int is_smooth; /* whether the aggregate rises with each conclusion */
    double squash; /* odds o are noted as o / (1 + squash * o), which tie where a double's degrees do */
    double gamma;  /* of a sum in Hamacher's family */
};

/* The odds of a degree of 1, and of a plateau on which the conclusions add up to 1. */
#define FZL_CERTAIN 1e30
#define FZL_SATURATED 2e30

/* A sum of Hamacher's family is read as odds, which keep the digits of a slope however near it is to 1.
 * It is saturated where it is within 1e-14 of that, with each conclusion counted as at most 0.99. */
static fzl_reading fzl_read_odds(const fzl_search *s, double x)
{
    const fzl_set *set = s->set;
    fzl_reading r = {0, 0};
    double capped = 0, gain = 8; /* of a rounding error */
    for (int i = 0; i < set->count && capped < 1e14; i++) {
        double degree = set->strength[i] > 0 ? fzl_conclusion_at(set, i, x) : 0;
        double odds = degree < 1 ? degree / (1 - degree) : FZL_CERTAIN;
        r.value = fmin(r.value + odds + s->gamma * r.value * odds, FZL_CERTAIN);
        capped += fmin(odds, 99) * (1 + s->gamma * capped);
        gain += 4 * odds;
    }
    if (capped >= 1e14) r.value = FZL_SATURATED;
    else r.noise = r.value * fmin(1, gain * FZL_EPSILON);
    return r;
}

static fzl_reading fzl_read_degree(const fzl_search *s, double x)
{
    fzl_reading r;
    r.value = fzl_at(s->set, x);
    r.noise = 8 * FZL_EPSILON * r.value;
    return r;
}

/* The position just inside one end of a part. */
static double fzl_near_end(const fzl_set *set, double end, double other)
{
    double inset = fmin((set->high - set->low) * FZL_INSET + set->margin, fabs(other - end) / 4);
    return end < other ? end + inset : end - inset;
}

/* The end of a part, for a set that cannot turn within a smooth stretch. */
static double fzl_stretch_end(const fzl_search *s, double from)
{
    return s->set->stretch_end(s->set, from);
}

/* The end of a part, where some conclusions may rise while others fall. */
static double fzl_monotone_end(const fzl_search *s, double from)
{
    const int cells = 16;
    const fzl_set *set = s->set;
    double to = set->stretch_end(set, from), h = (to - from) * fmax(1e-5, 2e4 * FZL_EPSILON) + set->margin, last = from;
    double inset = h + (to - from) * FZL_INSET + set->margin;
    int trend = 0;
    for (int k = 0; k <= cells && to - from > 8 * h; k++) {
        double x = from + inset + (to - from - 2 * inset) * k / cells;
        int here = fzl_change(s->read(s, x - h), s->read(s, x + h));
        if (here * trend < 0) {
            for (int step = 0; step < 64 && x - last > set->margin; step++) {
                double middle = last + (x - last) / 2;
                if (trend * s->read(s, middle + h).value > trend * s->read(s, middle - h).value) last = middle;
                else x = middle;
            }
            return x;
        }
        if (here != 0) {
            trend = here;
            last = x;
        }
    }
    return to;
}

static int fzl_is_saturated(const fzl_search *s, double x)
{
    return s->read(s, x).value == FZL_SATURATED;
}

/* The end of a part of odds, which may come sooner at an edge of saturation. */
static double fzl_saturation_end(const fzl_search *s, double from)
{
    const int cells = 16;
    double to = fzl_monotone_end(s, from), first = fzl_near_end(s->set, from, to), last = fzl_near_end(s->set, to, from);
    double start = s->read(s, first).value, x = first;
    int inside = start == FZL_SATURATED, k = 0;
    if (fmax(start, s->read(s, last).value) < 1e14) return to;
    while (k < cells && fzl_is_saturated(s, x) == inside) {
        from = x;
        x = first + (last - first) * ++k / cells;
    }
    if (fzl_is_saturated(s, x) == inside) return to;
    for (int step = 0; step < 64 && x - from > s->set->margin; step++) {
        double middle = from + (x - from) / 2;
        if (fzl_is_saturated(s, middle) == inside) from = middle;
        else x = middle;
    }
    return x;
}

static void fzl_note_reading(fzl_maxima *m, const fzl_search *s, double from, double to, double value)
{
    fzl_note(m, from, to, value / (1 + s->squash * value), 4 * s->set->margin);
}

/* The trend of a part whose ends tie, under a sum that shows every conclusion. It is that of the
 * conclusions, unless they go both ways. One that fades below a tie does not count, and where
 * the odds have run out, only the highest does. */
static int fzl_slight_trend(const fzl_set *set, double from, double to, fzl_reading left, fzl_reading right)
{
    int rises = 0, falls = 0, leading = 0;
    double highest = 0, faint = 1e-9 * fmin(left.value, 1);
    for (int i = 0; i < set->count; i++) {
        double a, b;
        if (!(set->strength[i] > 0)) continue;
        a = fzl_conclusion_at(set, i, from);
        b = fzl_conclusion_at(set, i, to);
        if (fmin(a, b) > faint || fmax(a, b) > 100 * faint) rises |= b > a, falls |= b < a;
        if (a + b > highest) highest = a + b, leading = (b > a) - (b < a);
    }
    if (left.value >= FZL_CERTAIN) return leading;
    return rises && falls ? fzl_change(left, right) : rises - falls;
}

/* A slope that leads up to a peak is no part of it, however nearly level it is. */
static void fzl_note_parts(fzl_maxima *m, const fzl_search *s)
{
    const fzl_set *set = s->set;
    double x = set->low, before = 0, here, tie = 1 - FZL_TIE;
    int trend = 0;
    for (int step = 0; step < FZL_STEPS && x < set->high; step++) {
        double end = s->part_end(s, x), from = fzl_near_end(set, x, end), to = fzl_near_end(set, end, x);
        fzl_reading left = s->read(s, from), right = s->read(s, to);
        double top = fmax(left.value, right.value);
        int fell = trend < 0;
        if (fmin(left.value, right.value) < tie * top) trend = right.value > left.value ? 1 : -1;
        else if (!s->is_smooth || top == FZL_SATURATED) trend = 0;
        else if (end - x > 16 * set->margin) trend = fzl_slight_trend(set, from, to, left, right);
        here = fmax(s->read(s, x).value, fmax(before, left.value));
        if (!(trend > 0 && left.value >= tie * here) && !(fell && before >= tie * here)) fzl_note_reading(m, s, x, x, here);
        if (trend == 0) fzl_note_reading(m, s, x, end, top);
        before = right.value;
        x = end;
    }
    here = s->read(s, x).value;
    if (!(trend < 0 && before >= tie * here)) fzl_note_reading(m, s, x, x, fmax(before, here));
}

static fzl_maxima fzl_find_maxima(const fzl_search *s)
{
    fzl_maxima m = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    do fzl_note_parts(&m, s);
    while (fzl_start_again(&m));
    return m;
}
