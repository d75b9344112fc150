// GoogleTest, as far as it shapes a test: a body sees its fixture, and an assertion reads its arguments.
#model gtest
#when c++
#header gtest/gtest.h gmock/gmock.h
#needs std
#space HD
namespace testing {
struct Message { template <class T> @atomic const Message &operator<<(const T &) const; };
template <class... A> @atomic Message Asserting(const A &...);
[[noreturn]] Message Leaving();
struct AssertionResult { explicit operator bool() const; template <class T> AssertionResult &operator<<(const T &); };
AssertionResult Assertion$(Success Failure)();
struct Test { virtual ~Test(); virtual void $(SetUp TearDown)(); static bool Has$(Failure FatalFailure NonfatalFailure)(); };
template <class T> struct WithParamInterface { typedef T ParamType; static const T &GetParam(); };
template <class T> struct TestWithParam : Test, WithParamInterface<T> {};
template <class... T> struct Types {};
template <class T> struct FirstType { typedef T type; };
template <class T, class... More> struct FirstType<Types<T, More...>> { typedef T type; };
void InitGoogle$(Test Mock)(int *, char **);
}
int RUN_ALL_TESTS();

#define TEST(suite, name) __test(suite##_##name##_Test, ::testing::Test, )
#define TEST_$(F P)(suite, name) __test(suite##_##name##_Test, suite, )
#define __test(self, base, members) namespace { struct self : base { members void TestBody(); }; } void self::TestBody()
// A typed test is read for the first of its types.
#define TYPED_TEST_$(SUITE CASE)(suite, types, ...) typedef ::testing::FirstType<types>::type suite##_FirstType
#define TYPED_TEST(suite, name) __test(suite##_##name##_Test, suite<suite##_FirstType>, \
  typedef suite##_FirstType TypeParam; typedef suite<TypeParam> TestFixture;)
#define INSTANTIATE_$(,TYPED_)TEST_$(SUITE CASE)_P(...) static_assert(true, "")
#define $(,REGISTER_)TYPED_TEST_$(SUITE CASE)_P(...) static_assert(true, "")
#define FRIEND_TEST(...) static_assert(true, "")

#define $(EXPECT ASSERT)_$(TRUE FALSE EQ NE LT LE GT GE NEAR FLOAT_EQ DOUBLE_EQ STREQ STRNE STRCASEEQ STRCASENE THAT)(...) ::testing::Asserting(__VA_ARGS__)
#define $(SUCCEED ADD_FAILURE SCOPED_TRACE)(...) ::testing::Asserting(__VA_ARGS__)
#define $(FAIL GTEST_FAIL GTEST_SKIP)() ::testing::Leaving()
// What is meant to go wrong stays apart from the rest of the test.
#define $(EXPECT ASSERT)_$(THROW DEATH DEATH_IF_SUPPORTED EXIT)(statement, ...) ::testing::Asserting([&] { try { statement; } catch (...) {} })
#define $(EXPECT ASSERT)_$(ANY_THROW NO_THROW NO_FATAL_FAILURE)(...) ::testing::Asserting([&] { try { __VA_ARGS__; } catch (...) {} })
