#include "absent.h"

EXPORT_API void declared(Unknown *p, lib::Thing<int, 3> &t); // declared:
struct EXPORT_API Widget : lib::Base {
  DECLARE_THINGS(Widget)
  INLINE_FUNCTION Widget(int) {}
  INLINE_FUNCTION lib::Result size() const NOEXCEPT { return count; }
};
typedef BOOL(WINAPI *Callback)(int);
BEGIN_NAMESPACE
template <class T> void generic(T);
END_NAMESPACE

TEST(Suite, Name) {
  1 + 1; // = 2
}

void use(int n) {
  Unknown *p = (Unknown *)make(n);
  lib::Thing<int, 3> thing(n, 2);
  Real *RESTRICT q = nullptr;
  p; // is Unknown *
  (Real)n; // is Real
  declared(p, thing); // calls declared
  lib::call<float>(n, thing.template get<0>());
  if (n < LIMIT && n > 0) n; // is int
  printf("%" PRI_FORMAT "\n", n);
  ITEM(int, x > y, {});
  FOR_EACH(item, list) { // skipped
    n + 1L; // is long
  }
  int broken = * / 2; // skipped
  n * 2.0; // is double
  if (n +* ) n = 1; // skipped
#pragma omp parallel private(maybe_in_header)
  n; // is int
}
