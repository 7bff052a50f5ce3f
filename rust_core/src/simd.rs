//! Choosing vector instructions at run time, so that one build is both portable and fast.

/// Compiles a function, with all that is inlined into it, for AVX-512, for AVX2 and for any
/// processor. The best copy is chosen at run time, and every copy gives the same answers.
macro_rules! simd {
    ($function:item) => {
        #[multiversion::multiversion(targets(
            "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt+avx512f+avx512bw+avx512dq+avx512vl",
            "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt",
        ))]
        $function
    };
}
pub(crate) use simd;
