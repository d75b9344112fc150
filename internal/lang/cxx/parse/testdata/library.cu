#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

template <class T> __global__ void kernel(T *p, int n) { // kernel:
  threadIdx.x + n; // is unsigned int
  atomicAdd(p, 1); // is float
}

template <size_t... I> std::integral_constant<size_t, (I + ...)> sum(std::index_sequence<I...>);

void use(std::vector<float> v, std::map<std::string, int> m, std::unique_ptr<float4> p) {
  kernel<<<v.size() >> 1, dim3(32, 4)>>>(v.data(), 1); // calls kernel
  v[0]; // is float
  m["a"]; // is int
  p->x; // is float
  std::max(1.0, 2.0); // is const double
  auto pair = std::make_tuple(1, 'a');
  auto [number, letter] = pair;
  letter; // is char
  std::get<1>(pair); // is char
  std::make_index_sequence<3>::size(); // = 3
  decltype(sum(std::make_index_sequence<4>{}))::value; // = 6
  for (auto &[key, value] : m)
    value; // is int
}
