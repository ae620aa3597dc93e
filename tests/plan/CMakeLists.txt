argand_test(plan_tests SOURCES plans.cpp)
