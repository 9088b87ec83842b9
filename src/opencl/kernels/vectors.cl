/* Comes before every kernel. WIDTH, DEPTH, UNROLL, BUILTIN and GROUP are the variant's. */
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#if WIDTH == 1
#define VECTOR(name) name
#else
#define VECTOR(name) JOIN(name, WIDTH)
#endif

#define LANES1(v) (v)
#define LANES2(v) (v.x + v.y)
#define LANES4(v) (LANES2(v.lo) + LANES2(v.hi))
#define LANES8(v) (LANES4(v.lo) + LANES4(v.hi))
#define LANES16(v) (LANES8(v.lo) + LANES8(v.hi))
#define SUM_OF_LANES JOIN(LANES, WIDTH)
