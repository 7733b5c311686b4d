/* The sums of a weighted average. */
typedef struct {
    double sum, total;
} fzl_mean;

/* What a rule concludes may be undefined where it does not fire. */
static void fzl_add(fzl_mean *mean, double strength, double value)
{
    if (strength == 0) return;
    strength *= FZL_LIFT;
    mean->sum += strength * value;
    mean->total += strength;
}

static double fzl_weighted_average(fzl_mean mean)
{
    return mean.total > 0 ? fzl_finite(mean.sum / mean.total) : NAN;
}

static double fzl_weighted_sum(fzl_mean mean)
{
    return mean.total > 0 ? fzl_finite(mean.sum / FZL_LIFT) : NAN;
}

/* The sums of a weighted average, in units of the greatest strength, whose logarithm is top. */
typedef struct {
    double sum, total, top;
} fzl_scaled_mean;

static void fzl_add_scaled(fzl_scaled_mean *mean, double log_strength, double value)
{
    if (log_strength <= FZL_LOG_LEAST) return;
    if (mean->total == 0 || log_strength > mean->top) {
        double shrink = mean->total == 0 ? 0 : exp(mean->top - log_strength);
        mean->sum = mean->sum * shrink + value;
        mean->total = mean->total * shrink + 1;
        mean->top = log_strength;
    } else {
        double weight = exp(log_strength - mean->top);
        mean->sum += weight * value;
        mean->total += weight;
    }
}

static double fzl_scaled_weighted_average(fzl_scaled_mean mean)
{
    return mean.total > 0 ? fzl_finite(mean.sum / mean.total) : NAN;
}

static double fzl_scaled_weighted_sum(fzl_scaled_mean mean)
{
    return mean.total > 0 ? fzl_finite(mean.sum * exp(mean.top)) : NAN;
}

static double fzl_greatest(const double *values, int count)
{
    double greatest = values[0];
    for (int i = 1; i < count; i++) greatest = fmax(greatest, values[i]);
    return greatest;
}

/* Strengths this small act on a result by their ratios alone, and still have room below. */
#define FZL_FAINT 1e-20

/* Scales strengths up if all are faint, and returns the logarithm of the factor. */
static double fzl_lift(double *strength, int count)
{
    double top = fzl_greatest(strength, count);
    if (!(top > 0 && top < FZL_FAINT)) return 0;
    for (int i = 0; i < count; i++) strength[i] *= FZL_FAINT / top;
    return log(FZL_FAINT / top);
}

/* Turns logarithms into strengths, scaled up if all are faint, and returns the logarithm of the factor. */
static double fzl_from_logs(double *strength, int count)
{
    double lift = fzl_clamp(log(FZL_FAINT) - fzl_greatest(strength, count), 0, -FZL_LOG_LEAST);
    for (int i = 0; i < count; i++) strength[i] = strength[i] <= FZL_LOG_LEAST ? 0 : fzl_from_log(strength[i] + lift);
    return lift;
}

/* Leaves only so many rules firing: the first or the last, as order is 1 or -1, of those that
 * are highest or lowest, as sign is 1 or -1, or of all if it is 0. The others get the strength
 * none. A rule fires if its strength is above least. */
static void fzl_activate(double *strength, int count, int most, int order, int sign, double least, double none)
{
    int firing = 0;
    for (int i = 0; i < count; i++) {
        if (isnan(strength[i])) {
            for (int k = 0; k < count; k++) strength[k] = NAN;
            return;
        }
        firing += strength[i] > least;
    }
    for (; firing > most; firing--) {
        int worst = -1;
        for (int k = 0; k < count; k++) {
            int i = order > 0 ? k : count - 1 - k;
            if (strength[i] > least && (worst < 0 || sign * strength[i] <= sign * strength[worst])) worst = i;
        }
        strength[worst] = none;
    }
}

/* The least weighted average of the values, or with a sign of -1 the greatest, as each weight
 * ranges from lower to upper. A value is the nearer to that end of two. The best weights are high
 * before the answer and low beyond it, so each guess gives a better one (Karnik and Mendel, 2001). */
static double fzl_extreme_average(const double *lower, const double *upper, const double *one, const double *other, int count, int sign)
{
    double least = INFINITY, best = INFINITY;
    for (int i = 0; i < count; i++) {
        if (upper[i] == 0) continue;
        if (isnan(lower[i] + upper[i] + one[i] + other[i])) return NAN;
        least = fmin(least, fmin(sign * one[i], sign * other[i]));
    }
    for (int guess = 0; guess <= count; guess++) {
        double sum = 0, total = 0;
        for (int i = 0; i < count; i++) {
            double offset = fmin(sign * one[i], sign * other[i]) - least;
            double weight = FZL_LIFT * (offset <= best * (1 - 16 * FZL_EPSILON) ? upper[i] : lower[i]);
            if (upper[i] == 0) continue;
            sum += weight * offset;
            total += weight;
        }
        if (!(total > 0 && sum / total < best)) break;
        best = sum / total;
    }
    return fzl_finite(sign * (least + best));
}

static double fzl_inverse_ramp(double degree, double zero, double one)
{
    return zero + degree * (one - zero);
}

static double fzl_inverse_sigmoid(double degree, double centre, double slope)
{
    return centre + (fzl_log_degree(degree) - fzl_log_degree(1 - degree)) / slope;
}

/* A degree near 1 keeps its distance from 1 in its logarithm, down to where fzl itself loses it. */
static double fzl_log_inverse_sigmoid(double log_degree, double centre, double slope)
{
    return centre + (log_degree > -1.1e-16 ? INFINITY : log_degree - fzl_log_not(log_degree)) / slope;
}

static double fzl_inverse_s_shape(double degree, double a, double b)
{
    return a + (b - a) * (degree <= 0.5 ? sqrt(degree / 2) : 1 - sqrt((1 - degree) / 2));
}

static double fzl_inverse_z_shape(double degree, double a, double b)
{
    return fzl_inverse_s_shape(degree, b, a);
}

static double fzl_inverse_concave(double degree, double inflection, double end)
{
    return end - (1 / degree - 1) * (end - inflection);
}

/* Finds by bisection where a term that rises from foot to top first has a degree. */
static double fzl_invert(double (*term)(double x), double degree, double foot, double top)
{
    if (isnan(degree)) return degree;
    for (int step = 0; step < 64 && degree < 1; step++) {
        double middle = foot + (top - foot) / 2;
        if (term(middle) >= degree) top = middle;
        else foot = middle;
    }
    return top;
}
