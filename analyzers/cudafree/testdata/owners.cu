struct Shallow {
  float *p;
  Shallow() { cudaMalloc(&p, 64); }
  ~Shallow() {
    if (p)
      cudaFree(p);
  }
};

struct Flagged {
  float *p;
  bool owns;
  ~Flagged() {
    if (owns)
      cudaFree(p);
  }
};

struct View {
  float *p;
  View();
  View(const View &) : p(nullptr) {}
  ~View() { cudaFree(p); }
};

struct Late {
  float *p;
  void init() { cudaMalloc(&p, 64); }
  ~Late() { delete[] p; } // want warning "only cudaFree releases"
};

__global__ void byValue(Shallow, Flagged, View);
void byReference(const Shallow &);

void pass(Flagged &flagged) {
  Shallow shallow;
  View view;
  byReference(shallow);
  byValue<<<1, 1>>>(shallow, flagged, view); // want warning "'shallow' is passed by value"
}

void inside() {
  float *d;
  cudaMalloc(&d, 640);
  cudaFree(d + 16); // want warning "64 bytes from the start"
}

void table(int i) {
  float *a[2];
  cudaMalloc(&a[0], 64);
  cudaMalloc(&a[1], 64);
  cudaFree(a[0]);
  cudaFree(a[1]);
  cudaFree(a[0]); // want warning "freed a second time"
  cudaMalloc(&a[i], 64);
  cudaFree(a[1]);
}
