//! Choosing vector instructions at run time, so that one build is both portable and fast.

/// Which copy of a [`vectorised`] function runs. Only [`Instructions::available`] makes one, so
/// the processor is known to support it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instructions(&'static str);

impl Instructions {
    /// All that this processor supports, slowest first.
    pub fn available() -> Vec<Self> {
        #[allow(unused_mut)]
        let mut available = vec![Self("portable")];
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            available.push(Self("avx2"));
            if is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vl")
            {
                available.push(Self("avx512"));
            }
        }
        available
    }

    pub fn best() -> Self {
        *Self::available().last().expect("the portable copy is always there")
    }

    pub fn name(self) -> &'static str {
        self.0
    }
}

/// Defines `$name(instructions, ...)`, which runs the `#[inline(always)]` function `$plain` as
/// compiled for those instructions. Every copy is the same source and gives the same answers.
///
/// This is the crate's only `unsafe`: calling code built for instructions that were detected at
/// run time. `docs/expert.md` has the measured gain.
macro_rules! vectorised {
    (fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $plain:path;) => {
        #[allow(unsafe_code, unused_variables)]
        fn $name(instructions: $crate::engine::Instructions, $($argument: $type),*) -> $result {
            #[cfg(target_arch = "x86_64")]
            {
                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
                fn avx2($($argument: $type),*) -> $result {
                    $plain($($argument),*)
                }

                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
                fn avx512($($argument: $type),*) -> $result {
                    $plain($($argument),*)
                }

                // SAFETY: an `Instructions` with one of these names exists only if the processor
                // has reported every feature that the copy is compiled for.
                match instructions.name() {
                    "avx2" => return unsafe { avx2($($argument),*) },
                    "avx512" => return unsafe { avx512($($argument),*) },
                    _ => {}
                }
            }
            $plain($($argument),*)
        }
    };
}
pub(crate) use vectorised;
