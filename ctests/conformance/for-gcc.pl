# The only edits made to AMD's test sources. Run it as `perl -0p`.

# g++ cannot parse <<<>>>, which the tests of MTGP32 use.
s/(\w+<\w+>)\s*<<<(.*?)>>>\(/hipLaunchKernelGGL($1, $2, /g;

# Nor does it take explicit specialisations inside a class, as in default_callbacks_test.cpp.
s/template <typename T>\s+void set_(load|store)_callback\(\)\{\};//g;
s{template <>\s+void (set_\w+_callback)<(.+)>\(\)}
 {template <class T, std::enable_if_t<std::is_same_v<T, $2>, int> = 0> void $1()}g;

# One test each of XORWOW and Philox reads protected members of AMD's classes, and is left out.
s/^TEST\(.*\n\{\n.*access to internal state(?s:.*?)^\}\n//mg;
