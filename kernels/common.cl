// What every measured kernel is made of. The host pastes a kernel's file once for each shape,
// after defining:
//   KERNEL            its name, after any attribute
//   WIDTH             floats in a vector: 1, 2, 4, 8 or 16
//   ACCESSES          accesses by a work-item in one step
//   EACH_ACCESS(F, x) F(x, 0) F(x, 1) ..., once for each of them
//   POINTERS          one, or many: a kernel argument for each access
//   WALK              a function of walks.cl
//   STORE             store_plain or store_streaming

#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)

#define float1 float
#define uint1 uint
#define as_float1 as_float
#define as_uint1 as_uint
#define VECTOR PASTE(float, WIDTH)
#define BITS PASTE(uint, WIDTH)
#define TO_VECTOR PASTE(as_float, WIDTH)
#define TO_BITS PASTE(as_uint, WIDTH)

#define lanes2 ((uint2)(0, 1))
#define lanes4 ((uint4)(0, 1, 2, 3))
#define lanes8 ((uint8)(lanes4, lanes4 + 4U))
#define lanes16 ((uint16)(lanes8, lanes8 + 8U))

// The data that belongs in vector number `index`.
#define DATA(width, index, seed)                                                                   \
    SCRAMBLE(PASTE(lanes, width) * WORD_STEP + ((uint)(index) * (width * WORD_STEP) + (seed)))

#define fold1(v) (v)
#define fold2(v) ((v).x + (v).y)
#define fold4(v) fold2((v).lo + (v).hi)
#define fold8(v) fold4((v).lo + (v).hi)
#define fold16(v) fold8((v).lo + (v).hi)

// A reading kernel ends with this. The store depends on every lane loaded, so no compiler can drop
// a load. Timing passes mask 0 and key 1, which never stores; verifying passes 0 and 0. The seed
// goes in once, so that old sums fail even where new data has the same total.
#define REPORT(sum)                                                                                \
    const uint folded = PASTE(fold, WIDTH)(sum);                                                   \
    if ((folded & mask) == key) {                                                                  \
        sums[get_global_id(0)] = folded + (get_global_id(0) ? 0 : seed);                           \
    }

#define store_plain(value, place) place = value
#ifdef __has_builtin
#if __has_builtin(__builtin_nontemporal_store)
#define store_streaming(value, place) __builtin_nontemporal_store(value, &place)
#endif
#endif

// `strided` and `multi` differ in these lines and nowhere else.
#define declare_one(F, name) F(name, )
#define declare_many(F, name) EACH_ACCESS(F, name)
#define place_one(name, k) name[at + k * walk.gap]
#define place_many(name, k) name##k[at]

#define INPUT_POINTER(name, k) __global const VECTOR *restrict name##k,
#define OUTPUT_POINTER(name, k) __global VECTOR *restrict name##k,
#define INPUT(name) PASTE(declare_, POINTERS)(INPUT_POINTER, name)
#define OUTPUT(name) PASTE(declare_, POINTERS)(OUTPUT_POINTER, name)
#define PLACE(name, k) PASTE(place_, POINTERS)(name, k)

// A sweep kernel's parameters after its buffers, and its loops. STEP takes a macro like
// EACH_ACCESS.
#define SWEEP SWEEP_PARAMETERS(DECLARED)
#define FIRST_ACCESS(F, x) F(x, 0)
#define WALK_WITH(STEP)                                                                            \
    const Walk walk = WALK(span, detail, extent, ACCESSES);                                        \
    for (size_t step = 0, at = origin + walk.first; walk.busy && step < walk.steps;                \
         step++, at++) {                                                                           \
        STEP(EACH_ACCESS)                                                                          \
    }                                                                                              \
    for (size_t at = origin + walk.rest; at < origin + walk.rest_end; at++) {                      \
        STEP(FIRST_ACCESS)                                                                         \
    }

// A step loads all before it stores any, so that the loads are in flight together.
#define LOAD(name, k) const VECTOR name##_value##k = PLACE(name, k);
#define LOADED(name, k) name##_value##k
