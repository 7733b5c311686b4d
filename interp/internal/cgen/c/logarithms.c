/* Far down a tail, a degree is too small for the type of number, and yet a rule of that
 * strength decides the answer if no other fires. Such degrees are kept as logarithms. */
static double fzl_log_degree(double degree)
{
    return degree == 0 ? -INFINITY : log(degree);
}

/* Below the least number that fzl itself has, a strength is 0. This is its logarithm. */
#define FZL_LOG_LEAST (-745.13)

/* In fzl's own arithmetic, a degree within 2^-54 of 1 is 1. This is the logarithm of the least such degree. */
#define FZL_LOG_FULL (-5.6e-17)

/* The degree that has a logarithm. It is 1 only if fzl's is. */
static double fzl_from_log(double x)
{
    double degree = exp(x);
    return degree == 1 && x < FZL_LOG_FULL ? 1 - FZL_EPSILON / 2 : degree;
}

/* log(1 + exp(x)), which neither overflows nor loses a small result. */
static double fzl_softplus(double x)
{
    return fmax(x, 0) + fzl_log1p(exp(-fabs(x)));
}

static double fzl_log_gaussian(double value, double centre, double deviation)
{
    double z = (value - centre) / deviation;
    return -0.5 * z * z;
}

static double fzl_log_gaussian2(double value, double centre1, double deviation1, double centre2, double deviation2)
{
    return fzl_log_gaussian(fmin(value, centre1), centre1, deviation1) +
           fzl_log_gaussian(fmax(value, centre2), centre2, deviation2);
}

static double fzl_log_bell(double value, double centre, double width, double slope)
{
    return -fzl_softplus(2 * slope * fzl_log_degree(fabs((value - centre) / width)));
}

static double fzl_log_spike(double value, double centre, double width)
{
    return -fabs(10 * (value - centre) / width);
}

static double fzl_log_sigmoid(double value, double centre, double slope)
{
    return -fzl_softplus(-slope * (value - centre));
}

static double fzl_log_sigmoid_product(double value, double centre1, double slope1, double centre2, double slope2)
{
    return fzl_log_sigmoid(value, centre1, slope1) + fzl_log_sigmoid(value, centre2, slope2);
}

/* The logarithm of 1 - d, from that of d. */
static double fzl_log_not(double x)
{
    if (x >= 0) return -INFINITY;
    return x < -1 ? fzl_log1p(-exp(x)) : log(-fzl_expm1(x));
}

/* The same, where fzl subtracts a degree that it has rounded. */
static double fzl_log_subtracted(double x)
{
    return x >= FZL_LOG_FULL ? -INFINITY : fzl_log_not(x);
}

static double fzl_log_sigmoid_difference(double value, double centre1, double slope1, double centre2, double slope2)
{
    double a = slope1 * (value - centre1), b = slope2 * (value - centre2);
    return fzl_log_not(-fabs(a - b)) - fzl_softplus(-fmax(a, b)) - fzl_softplus(fmin(a, b));
}

/* The logarithm of a sum, from those of its terms. */
static double fzl_log_sum(double x, double y)
{
    if (x == -INFINITY) return y;
    return fmax(x, y) + fzl_softplus(-fabs(x - y));
}

/* Near 1, a smooth sum keeps its digits only by way of its complement. */
static double fzl_log_probabilistic_sum(double x, double y)
{
    if (fmax(x, y) > -1) return fzl_log_not(fzl_log_not(x) + fzl_log_not(y));
    return fzl_log_sum(x, y + fzl_log_not(x));
}

static double fzl_log_bounded_sum(double x, double y)
{
    return fmin(fzl_log_sum(x, y), 0);
}

static double fzl_log_einstein(double x, double y)
{
    return x + y - log(1 + fzl_expm1(x) * fzl_expm1(y));
}

static double fzl_log_einstein_sum(double x, double y)
{
    if (fmax(x, y) > -1) return fzl_log_not(fzl_log_not(x) + fzl_log_not(y) - fzl_softplus(x + y));
    return fzl_log_sum(x, y) - fzl_softplus(x + y);
}

static double fzl_log_hamacher(double x, double y)
{
    return x + y == -INFINITY ? -INFINITY : x + y - fzl_log_probabilistic_sum(x, y);
}

static double fzl_log_hamacher_sum(double x, double y)
{
    if (x == 0 || y == 0) return fmax(x, y);
    if (fmax(x, y) > -1) return fzl_log_not(fzl_log_not(x) + fzl_log_not(y) - fzl_log_not(x + y));
    return fzl_log_sum(x + fzl_log_not(y), y + fzl_log_not(x)) - fzl_log_not(x + y);
}

static double fzl_log_lukasiewicz(double x, double y)
{
    double rest = fzl_log_not(fmax(x, y)), low = fmin(x, y);
    return low <= rest ? -INFINITY : low + fzl_log_not(rest - low);
}

static double fzl_log_nilpotent(double x, double y)
{
    return fmin(x, y) <= fzl_log_not(fmax(x, y)) ? -INFINITY : fmin(x, y);
}

static double fzl_log_nilpotent_max(double x, double y)
{
    return fmin(x, y) > FZL_LOG_LEAST && exp(x) + exp(y) >= 1 ? 0 : fmax(x, y);
}

static double fzl_log_drastic(double x, double y)
{
    return fmax(x, y) < FZL_LOG_FULL ? -INFINITY : fmin(x, y);
}

static double fzl_log_drastic_sum(double x, double y)
{
    return fmin(x, y) > FZL_LOG_LEAST ? 0 : fmax(x, y);
}

/* A degree that equals the threshold passes, however its logarithm has rounded. */
static double fzl_log_threshold(double x, double y)
{
    return x < y - 2 * FZL_EPSILON * (1 - y) ? -INFINITY : x;
}

static double fzl_log_very(double x)
{
    return 2 * x;
}

static double fzl_log_somewhat(double x)
{
    return x / 2;
}

static double fzl_log_extremely(double x)
{
    double half = -0.6931471805599453;
    return x <= half ? 2 * x - half : fzl_log_not(2 * fzl_log_not(x) - half);
}

static double fzl_log_seldom(double x)
{
    double half = -0.6931471805599453;
    return x <= half ? (x + half) / 2 : fzl_log_not((fzl_log_not(x) + half) / 2);
}
