/* What is known, from left to right, of the peaks and plateaus at which a set is highest. */
typedef struct {
    double height, lowest; /* of those that are counted */
    int count;
    double first, first_end, last, nearest; /* to 0 */
    double length, moment;                  /* of the plateaus, about first */
    double middles;                         /* their sum, from first */
} fzl_maxima;

/* Notes a peak or a plateau. It carries on the last one if it starts within reach of it. */
static void fzl_note(fzl_maxima *m, double from, double to, double degree, double reach)
{
    double nearest = fzl_clamp(0, from, to);
    if (!(degree > 0 && degree >= m->height * (1 - FZL_TIE))) return;
    if (degree * (1 - FZL_TIE) > m->height) m->count = 0;
    m->height = fmax(m->height, degree);
    if (m->count == 0) {
        m->first = from;
        m->nearest = nearest;
        m->lowest = degree;
        m->length = m->moment = m->middles = 0;
    }
    if (m->count > 0 && from - m->last <= reach) {
        m->middles += (to - m->last) / 2;
    } else {
        m->count++;
        m->middles += from - m->first + (to - from) / 2;
    }
    if (m->count == 1) m->first_end = to;
    if (fabs(nearest) < fabs(m->nearest) * (1 - 64 * FZL_EPSILON)) m->nearest = nearest;
    m->lowest = fmin(m->lowest, degree);
    m->last = to;
    m->length += to - from;
    m->moment += (to - from) * (from - m->first + (to - from) / 2);
}

/* The height can creep up by ties until an early maximum no longer ties with it. A second pass,
 * which knows the height, then leaves that one out. */
static int fzl_start_again(fzl_maxima *m)
{
    if (m->count == 0 || m->lowest >= m->height * (1 - FZL_TIE)) return 0;
    m->count = 0;
    return 1;
}

static double fzl_height(fzl_maxima m)
{
    return m.height;
}

/* Plateaus count by their length, unless they are only slivers. */
static double fzl_mom(fzl_maxima m)
{
    if (m.count == 0) return NAN;
    return m.first + (m.length > FZL_TIE * (m.last - m.first) ? m.moment / m.length : m.middles / m.count);
}

static double fzl_som(fzl_maxima m)
{
    return m.count > 0 ? m.first : NAN;
}

static double fzl_lom(fzl_maxima m)
{
    return m.count > 0 ? m.last : NAN;
}

static double fzl_first_mom(fzl_maxima m)
{
    return m.count > 0 ? m.first + (m.first_end - m.first) / 2 : NAN;
}

static double fzl_som_abs(fzl_maxima m)
{
    return m.count > 0 ? m.nearest : NAN;
}

static double fzl_lom_abs(fzl_maxima m)
{
    if (m.count == 0) return NAN;
    return m.first >= 0 || fabs(m.last) > fabs(m.first) * (1 + 64 * FZL_EPSILON) ? m.last : m.first;
}
