void is(long long);
enum { A = 3, B };
const int folded = 4;
extern const int elsewhere;
int variable, f(void);
struct padded { char c; double d; short s; };
struct __attribute__((packed)) tight { char c; int i; };
struct lined { _Alignas(32) char c; int tail[]; };
union either { char c[9]; int i; };
#pragma pack(push, 2)
struct squeezed { char c; long l; };
#pragma pack(pop)
struct bits { int b : 3; };

void test(int n) {
  int vla[n];
  is(A * B - 2); // yes 10
  is(-7 / 2 + -7 % 2); // yes -4
  is(-1 < 1u); // yes 0
  is(-1L < 1u); // yes 1
  is(0u - 1); // yes 4294967295
  is(~0u >> 28); // yes 15
  is((unsigned char)300 + (signed char)200); // yes -12
  is((unsigned char)255 + 1); // yes 256
  is(1 << 31); // yes -2147483648
  is((int)2.9 + (_Bool)0.1); // yes 3
  is(1 / 4.0); // yes 0.25
  is(0 && f()); // yes 0
  is(A ? 1 : variable); // yes 1
  is(0 ?: 5); // yes 5
  is(2147483647 + 1); // maybe -2147483648
  is(1 / 0); // no
  is(folded + 1); // no 5
  is((1, 2)); // no 2
  is(elsewhere); // no
  is(variable * 0); // no
  is(n); // no
  is(f()); // no
  is(variable = 1); // no
  is(variable + undeclared); // maybe
  is(sizeof vla); // no
  is(sizeof "abc" + sizeof 'a'); // yes 8
  is(sizeof(struct padded[2])); // yes 48
  is(sizeof(struct tight)); // yes 5
  is(sizeof(struct lined)); // yes 32
  is(sizeof(union either)); // yes 12
  is(sizeof(struct squeezed)); // yes 10
  is(_Alignof(long double)); // yes 16
  is(sizeof(struct bits)); // yes
  is(__builtin_popcount(-1) + __builtin_clzll(1) + __builtin_ffs(8)); // yes 99
  is(__builtin_expect(A, 1)); // yes 3
}
