#include <sycl/sycl.hpp>

void groups(sycl::queue &q, int *a) {
  q.parallel_for(sycl::nd_range<1>(256, 64), [=](sycl::nd_item<1> item) {
    auto lanes = item.get_sub_group();
    if (item.get_group(0) == 0) item.barrier();
    if (item.get_local_id(0) % 2) item.barrier(); // want warning "work-group reach this barrier"
    if (lanes.get_group_linear_id() == 0) a[0] = sycl::shift_group_left(lanes, 1);
    if (lanes.leader()) a[1] = sycl::shift_group_left(lanes, 1); // want warning "sub-group reach this shift_group_left"
  });
}

template <class Lanes> int pick(Lanes lanes, int value) {
  if (lanes.get_local_id()[0] < 2) return sycl::select_from_group(lanes, value, 0); // want warning "sub-group"
  return value;
}
