#include <sycl/sycl.hpp>

void reverse(sycl::queue &q, int *a, int width) {
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int, 1> safe(64, h), racy(64, h);
    h.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
      const int i = item.get_local_id(0);
      safe[i] = a[i];
      sycl::group_barrier(item.get_group());
      racy[i] = safe[63 - i];
      a[i] = racy[63 - i]; // want warning "local 'racy'"
    });
  });
}

void total(sycl::queue &q, int *a, int *sum) {
  q.parallel_for(sycl::range<1>(64), [=](sycl::id<1> i) { *sum += a[i]; }); // want warning "several iterations update"
  q.parallel_for(sycl::range<1>(64), [=](sycl::id<1> i) {
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*sum).fetch_add(a[i]);
  });
}

void order(int *a, int *b) {
  sycl::queue ordered{sycl::property::queue::in_order()}, loose(sycl::gpu_selector_v);
  ordered.memset(a, 0, 256);
  ordered.parallel_for(64, [=](int i) { b[i] = a[i]; }).wait();
  auto cleared = loose.memset(a, 0, 256);
  loose.submit([&](sycl::handler &h) {
    h.depends_on(cleared);
    h.parallel_for(64, [=](int i) { b[i] = a[i]; });
  });
  loose.parallel_for(64, [=](int i) { b[i] += 1; }); // want warning "out of order"
}

void fetch(sycl::queue &q, int *head, int end, int width) {
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<int, 1> next(1, h);
    h.parallel_for(sycl::nd_range<1>(width, width), [=](sycl::nd_item<1> item) {
      if (item.get_local_id(0) == 0) next[0] = head[0];
      item.barrier();
      while (next[0] < end) {
        if (item.get_local_id(0) == 0) next[0] = head[1]; // want warning "local 'next'"
        item.barrier();
      }
    });
  });
}
