/* The moments of a panel, from the mean across it of the degree, and of the degree times a
 * position that runs from -1 to 1. */
static fzl_moments fzl_panel(const fzl_set *set, double from, double to, double mean, double tilt)
{
    double width = (to - from) / (set->high - set->low), start = (from - set->low) / (set->high - set->low) - 0.5;
    fzl_moments m;
    m.area = width * mean;
    m.moment = width * (mean * (start + width / 2) + tilt * width / 2);
    return m;
}

static fzl_moments fzl_plus(fzl_moments a, fzl_moments b)
{
    a.area += b.area;
    a.moment += b.moment;
    return a;
}

/* Two points give the moments of a straight stretch exactly. */
static fzl_moments fzl_integrate_line(const fzl_set *set, double from, double to)
{
    double a = fzl_at(set, from + (to - from) / 4), b = fzl_at(set, to - (to - from) / 4);
    return fzl_panel(set, from, to, (a + b) / 2, (b - a) / 3);
}

/* Integrates a smooth stretch by the seven-point Kronrod extension of the four-point Lobatto
 * rule. A panel is halved until the two agree, and the next one starts twice as wide. */
static fzl_moments fzl_integrate_curve(const fzl_set *set, double from, double to)
{
    const double outer = 0.816496580927726, inner = 0.4472135954999579;
    double start = from, width = to - from, first = fzl_inside(set, from, to, from);
    fzl_moments total = {0, 0};
    for (int step = 0; step < FZL_STEPS && start < to; step++) {
        double end = width < to - start ? start + width : to, half = (end - start) / 2, middle = start + half;
        double a = fzl_inside(set, from, to, middle - outer * half), b = fzl_inside(set, from, to, middle - inner * half);
        double c = fzl_inside(set, from, to, middle + inner * half), d = fzl_inside(set, from, to, middle + outer * half);
        double last = fzl_inside(set, from, to, end);
        double mean = (77 * (first + last) + 432 * (a + d) + 625 * (b + c) + 672 * fzl_at(set, middle)) / 2940;
        double tilt = (77 * (last - first) + 432 * outer * (d - a) + 625 * inner * (c - b)) / 2940;
        double error = fabs(mean - (first + last + 5 * (b + c)) / 12) + fabs(tilt - (last - first + 5 * inner * (c - b)) / 12);
        double allowed = set->precision * (mean + 1e-3 * set->height * ((set->high - set->low) / half));
        if (error > allowed + fabs(last - first) * (set->margin / half) && half > 4 * set->margin) {
            width = half;
            continue;
        }
        total = fzl_plus(total, fzl_panel(set, start, end, mean, tilt));
        start = end;
        first = last;
        width = 4 * half;
    }
    return total;
}

static void fzl_use_curves(fzl_set *set, double precision)
{
    set->integrate = fzl_integrate_curve;
    set->precision = fmax(precision, 32 * FZL_EPSILON);
    for (int i = 0; i < set->count; i++) {
        if (set->strength[i] > set->height) set->height = fmax(set->height, set->imply(i, set->strength[i], fzl_term_height(set, i)));
    }
}

static fzl_moments fzl_moments_between(const fzl_set *set, double from, double to)
{
    fzl_moments total = {0, 0};
    for (int step = 0; step < FZL_STEPS && from < to; step++) {
        double end = fmin(set->stretch_end(set, from), to);
        total = fzl_plus(total, set->integrate(set, from, end));
        from = end;
    }
    return total;
}

static double fzl_centroid(const fzl_set *set)
{
    return fzl_centre(fzl_moments_between(set, set->low, set->high), set->low, set->high);
}

/* The position up to which a stretch holds an area, by Newton's method inside a bracket. If that
 * is slow, every other step halves the bracket. */
static double fzl_advance(const fzl_set *set, double from, double to, double area)
{
    double x = from + (to - from) / 2;
    for (int step = 0; step < 128 && to - from > set->margin; step++) {
        double held = set->integrate(set, from, x).area, degree = fzl_at(set, x);
        double next = degree > 0 ? x + (area - held) / degree * (set->high - set->low) : INFINITY;
        if (fabs(next - x) <= set->margin) return next;
        if (held < area) {
            area -= held;
            from = x;
        } else {
            to = x;
        }
        x = from < next && next < to && (step < 8 || step % 2 == 0) ? next : from + (to - from) / 2;
    }
    return x;
}

/* The position that halves the area, or the middle of a gap or a valley that does. */
static double fzl_bisector(const fzl_set *set)
{
    double rest = fzl_moments_between(set, set->low, set->high).area / 2;
    double slack = rest * fmax(2e-13, 16 * FZL_EPSILON), x = set->low, first = NAN;
    if (!(rest > 0)) return NAN;
    for (int step = 0; step < FZL_STEPS && x < set->high; step++) {
        double end = set->stretch_end(set, x), area = set->integrate(set, x, end).area;
        if (area > rest + slack) {
            if (isnan(first)) return (fzl_advance(set, x, end, rest - slack) + fzl_advance(set, x, end, rest + slack)) / 2;
            break;
        }
        rest -= area;
        x = end;
        if (rest <= slack && isnan(first)) first = x;
    }
    return first + (x - first) / 2;
}

/* The first position at which a set is above 0, or with a sign of -1 the last. */
static double fzl_support_end(const fzl_set *set, int sign)
{
    double x = set->low, found = NAN;
    for (int step = 0; step < FZL_STEPS && x < set->high; step++) {
        double end = set->stretch_end(set, x);
        if (set->integrate(set, x, end).area > 0) {
            if (sign > 0) return x;
            found = end;
        }
        x = end;
    }
    return found;
}

/* The least centroid of any set between two others, or with a sign of -1 the greatest. The least
 * belongs to the set that follows the upper as far as that very centroid, and the lower beyond
 * it. So the centroid for one switch point is a better one (Karnik and Mendel, 2001). Each guess
 * is taken a little further, or it could stall at a foot that a fainter conclusion lies beyond. */
static double fzl_extreme_centroid(const fzl_set *lower, fzl_set *upper, int sign)
{
    const fzl_set *before = sign > 0 ? upper : lower, *after = sign > 0 ? lower : upper;
    double low = upper->low, high = upper->high, x = fzl_centroid(upper);
    if (isnan(x)) return x;
    if (isnan(fzl_centroid(lower))) return fzl_support_end(upper, sign);
    upper->height = lower->height; /* under a faint lower set, the tails of the upper decide */
    for (int guess = 0; guess < 1000; guess++) {
        double split = fzl_clamp(x - sign * 4 * upper->margin, low, high);
        double next = fzl_centre(fzl_plus(fzl_moments_between(before, low, split), fzl_moments_between(after, split, high)), low, high);
        if (!(sign * (x - next) > upper->margin)) break;
        x = next;
    }
    return x;
}
