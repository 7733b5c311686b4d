/* The positions at which a set is read, when it is not integrated. Given k and the one before it,
 * at returns the k-th, or infinity if there are no more. */
typedef struct {
    double (*at)(const fzl_set *set, long k, double before);
    long most;
} fzl_samples;

/* A set that has no area counts as its isolated points, which lie at its knots. */
static double fzl_knot_sample(const fzl_set *set, long k, double before)
{
    return k == 0 ? set->low : before < set->high ? fzl_next_knot(set, before) : INFINITY;
}

/* The moments of the samples of one set up to a position, and of another beyond it. */
static fzl_moments fzl_sum_samples(const fzl_set *set, fzl_samples samples, const fzl_set *before, double split, const fzl_set *after)
{
    fzl_moments m = {0, 0};
    double x = 0;
    for (long k = 0; k < samples.most && (x = samples.at(set, k, x)) < INFINITY; k++) {
        double degree = fzl_at(x <= split ? before : after, x);
        m.area += degree;
        m.moment += degree * ((x - set->low) / (set->high - set->low) - 0.5);
    }
    return m;
}

static double fzl_sampled_centroid(const fzl_set *set, fzl_samples samples)
{
    return fzl_centre(fzl_sum_samples(set, samples, set, 0, set), set->low, set->high);
}

/* The weighted median, or the middle of two samples that part the degrees evenly. */
static double fzl_sampled_bisector(const fzl_set *set, fzl_samples samples)
{
    double rest = fzl_sum_samples(set, samples, set, 0, set).area / 2;
    double slack = rest * fmax(2e-13, 16 * FZL_EPSILON), x = 0, first = NAN, last = NAN;
    for (long k = 0; k < samples.most && slack > 0 && rest >= -slack && (x = samples.at(set, k, x)) < INFINITY; k++) {
        rest -= fzl_at(set, x);
        if (rest <= slack && isnan(first)) first = x;
        last = x;
    }
    return first + (last - first) / 2;
}

/* Neighbouring samples are one plateau if in_runs, and else each is a peak. */
static fzl_maxima fzl_sampled_maxima(const fzl_set *set, fzl_samples samples, int in_runs)
{
    fzl_maxima m = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    do {
        double x = 0, before = 0;
        for (long k = 0; k < samples.most && (x = samples.at(set, k, x)) < INFINITY; k++) {
            fzl_note(&m, x, x, fzl_at(set, x), in_runs ? 1.001 * (x - before) : 0);
            before = x;
        }
    } while (fzl_start_again(&m));
    return m;
}

/* The least centroid of any samples between those of two sets, or with a sign of -1 the greatest.
 * The centroid for one switch point is a better one (Karnik and Mendel, 2001). */
static double fzl_sampled_extreme_centroid(const fzl_set *lower, const fzl_set *upper, fzl_samples samples, int sign)
{
    const fzl_set *before = sign > 0 ? upper : lower, *after = sign > 0 ? lower : upper;
    double x = fzl_sampled_centroid(upper, samples);
    for (long guess = 0; guess < samples.most; guess++) {
        /* A sample at the guess itself could only hold the centroid where it is. */
        double split = x - sign * 4 * upper->margin;
        double next = fzl_centre(fzl_sum_samples(upper, samples, before, split, after), upper->low, upper->high);
        if (!(sign * (x - next) > 0)) break;
        x = next;
    }
    return x;
}
