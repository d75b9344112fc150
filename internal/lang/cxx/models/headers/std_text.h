// The C++ library's strings and streams.
#model std
#when c++
namespace std {
template <class C> struct char_traits {};
template <class C> struct @elements("borrowed") basic_string_view { typedef C value_type; typedef const C *iterator; typedef const C *const_iterator;
  static constexpr size_t npos = -1;
  constexpr basic_string_view(); constexpr basic_string_view(const C *); constexpr basic_string_view(const C *, size_t);
  constexpr size_t $(size length)() const;
  constexpr bool empty() const; constexpr const C &operator[](size_t) const; constexpr basic_string_view substr(size_t = 0, size_t = npos) const;
  @accessor constexpr const C *$(data begin end)() const;
  template <class A> constexpr size_t $(find rfind)(const A &, size_t = 0) const;
  constexpr bool operator$(== != <)(basic_string_view) const;
};
template <class C, class Traits = char_traits<C>, class Allocator = allocator<C>> struct @elements("text") basic_string {
  typedef C value_type; typedef size_t size_type; typedef __random_iterator<C> iterator; typedef __random_iterator<const C> const_iterator;
  static constexpr size_t npos = -1;
  C *__text; size_t __size; C __short[16];
  basic_string(); basic_string(const C *); basic_string(const C *, size_t); basic_string(size_t, C); basic_string(const basic_string &);
  basic_string(const basic_string &, size_t, size_t = npos); explicit basic_string(basic_string_view<C>); ~basic_string();
  template <class It, class = typename enable_if<!is_integral<It>::value>::type> basic_string(It first, It last);
  basic_string &operator$(= +=)($(const basic_string &, const C *, C));
  basic_string operator+($(const basic_string &, const C *, C)) const;
  bool operator$(== != < > <= >=)($(const basic_string &, const C *)) const;
  operator basic_string_view<C>() const;
  size_t $(size length capacity)() const;
  bool empty() const; basic_string substr(size_t = 0, size_t = npos) const; template <class... A> int compare(const A &...) const;
  template <class A> size_t $(find rfind find_first_of find_last_of find_first_not_of find_last_not_of)(const A &, size_t = 0) const;
  template <class A> bool $(starts ends)_with(const A &) const;
  template <class... A> basic_string &$(append assign insert erase replace)(const A &...);
  void $(clear pop_back)();
  void push_back(C); void resize(size_t, C = 0); void reserve(size_t); void swap(basic_string &);
  @accessor const C *c_str() const;
#for Q in ; const
  @accessor $Q C &$(operator[] at)(size_t) $Q;
  @accessor $Q C &$(front back)() $Q;
  @accessor $Q C *data() $Q;
  @accessor __random_iterator<$Q C> $(begin end rbegin rend)() $Q;
#end
};
typedef basic_string<char> string;
typedef basic_string<wchar_t> wstring;
typedef basic_string_view<char> string_view;
template <class C> basic_string<C> operator+($(const C *, C), const basic_string<C> &);
template <class C> bool operator$(== !=)(const C *, const basic_string<C> &);
string to_string($(int, unsigned, long, unsigned long, long long, unsigned long long, float, double, long double));
#for T S in int, i; long, l; long long, ll; unsigned long, ul; unsigned long long, ull
$T sto$S(const string &, size_t * = 0, int = 10);
#end
#for T S in float, f; double, d; long double, ld
$T sto$S(const string &, size_t * = 0);
#end
#for N in literals; string_literals; chrono_literals; complex_literals; placeholders
namespace $N {
}
#end

// Only the streams of char are modelled, as plain classes.
typedef long streamsize, streamoff, streampos;
struct streambuf {};
struct ios_base { typedef int openmode, fmtflags, iostate, seekdir;
  static constexpr int app = 1, ate = 2, binary = 4, in = 8, out = 16, trunc = 32, beg = 0, cur = 1, end = 2, badbit = 1, eofbit = 2, failbit = 4;
  static constexpr int dec = 2, fixed = 4, hex = 8, left = 32, right = 128, scientific = 256, showpoint = 1024, floatfield = 260;
  streamsize $(precision width)(streamsize);
  streamsize $(precision width)() const;
  fmtflags $(flags setf unsetf)(fmtflags, fmtflags = 0);
  fmtflags flags() const;
  static bool sync_with_stdio(bool = true);
};
struct ios : ios_base { explicit operator bool() const; void clear(iostate = 0); char fill(char = 0); streambuf *rdbuf() const;
  bool $(good eof fail bad operator!)() const;
  void $(exceptions setstate)(iostate);
};
struct ostream : virtual ios {
  @io ostream &operator<<($(bool, short, unsigned short, int, unsigned, long, unsigned long, long long, unsigned long long));
  @io ostream &operator<<($(float, double, long double, const void *, streambuf *));
  @io ostream &operator<<(ostream &(*)(ostream &)); @io ostream &operator<<(ios_base &(*)(ios_base &));
  @io ostream &put(char); @io ostream &write(const char *, streamsize); @io ostream &flush();
  @io ostream &seekp(streamoff, seekdir = 0); @io streampos tellp();
};
struct istream : virtual ios {
  @io istream &operator>>($(bool, short, unsigned short, int, unsigned, long, unsigned long, long long, unsigned long long) &);
  @io istream &operator>>($(float, double, long double) &);
  @io int $(get peek)();
  @io istream &get(char &); @io istream &read(char *, streamsize); @io istream &getline(char *, streamsize, char = 10);
  @io istream &ignore(streamsize = 1, int = -1); @io istream &seekg(streamoff, seekdir = 0); @io streampos tellg(); streamsize gcount() const;
};
struct iostream : istream, ostream {};
extern ostream $(cout cerr clog);
extern istream cin;
struct __manipulator {};
@io ostream &operator<<(ostream &, $(const char *, char, signed char, unsigned char, const string &, string_view, __manipulator));
template <class T> @io ostream &operator<<(ostream &, const complex<T> &);
@io istream &operator>>(istream &, $(char &, char *, string &));
@io istream &getline(istream &, string &, char = 10);
@io ostream &$(endl flush ends)(ostream &);
ios_base &$(fixed scientific defaultfloat hex dec oct left right internal boolalpha noboolalpha showpoint showpos showbase uppercase)(ios_base &);
__manipulator $(setw setprecision setfill setbase setiosflags resetiosflags)(int);
#for P B in i, istream; o, ostream; , iostream
struct @unshared $Pfstream : $B { $Pfstream(); ~$Pfstream(); bool is_open() const; @io void close();
  @io explicit $Pfstream($(const char *, const string &), openmode = 0);
  @io void open($(const char *, const string &), openmode = 0);
};
struct @unshared $Pstringstream : $B { explicit $Pstringstream(openmode = 0); explicit $Pstringstream(const string &, openmode = 0); ~$Pstringstream();
  string str() const; void str(const string &); };
#end
}
