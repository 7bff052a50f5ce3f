//! RT-1.1 to RT-1.4: the spaces and the dike locations. Moves and logs name them, so they are
//! fixed here; what lies on them at the start is component data.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::{Finite, Set, noun};

noun! {
    /// In table order: the two seas, the 28 coloured regions, then the six high ones.
    pub enum Region {
        Noordzee = "noordzee",
        Zuiderzee = "zuiderzee",
        Noorderzijlvest = "noorderzijlvest",
        Fryslan = "fryslan",
        Noordoostpolder = "noordoostpolder",
        Flevoland = "flevoland",
        Markerwaard = "markerwaard",
        Wieringermeer = "wieringermeer",
        Kennemerland = "kennemerland",
        Delfland = "delfland",
        VoornePutten = "voorne_putten",
        GoereeOverflakkee = "goeree_overflakkee",
        SchouwenDuiveland = "schouwen_duiveland",
        Walcheren = "walcheren",
        ZuidBeveland = "zuid_beveland",
        ZeeuwsVlaanderen = "zeeuws_vlaanderen",
        Vollenhove = "vollenhove",
        Ijsseldelta = "ijsseldelta",
        RijnEnIjssel = "rijn_en_ijssel",
        GelderseVallei = "gelderse_vallei",
        KrommeRijn = "kromme_rijn",
        Vijfherenlanden = "vijfherenlanden",
        Betuwe = "betuwe",
        HoekseWaard = "hoekse_waard",
        WestBrabant = "west_brabant",
        LandVanAltena = "land_van_altena",
        LandVanHeusden = "land_van_heusden",
        LandVanMaasEnWaal = "land_van_maas_en_waal",
        PeelEnMaasvallei = "peel_en_maasvallei",
        RoerEnOvermaas = "roer_en_overmaas",
        Drenthe = "drenthe",
        Twente = "twente",
        Veluwe = "veluwe",
        UtrechtseHeuvelrug = "utrechtse_heuvelrug",
        DeZoom = "de_zoom",
        OostBrabant = "oost_brabant",
    }
}

pub type Regions = Set<Region>;

impl Region {
    #[inline]
    pub fn seas() -> Regions {
        Regions::from_bits(0b11)
    }

    /// The regions that have cards.
    #[inline]
    pub fn coloured() -> Regions {
        Regions::from_bits((1 << Self::Drenthe.index()) - 1) - Self::seas()
    }

    #[inline]
    pub fn high() -> Regions {
        Regions::full() - Self::seas() - Self::coloured()
    }

    /// The spaces across this one's dike locations.
    #[inline]
    pub fn shores(self) -> Regions {
        Regions::from_bits(SHORES[self.index()].into())
    }

    /// The dike location shared with one of [`Region::shores`].
    #[inline]
    pub fn border_with(self, shore: Self) -> Border {
        Border(BORDER_BETWEEN[self.index()][shore.index()])
    }
}

/// A set of coloured regions and perhaps the Zuiderzee, in half the room of [`Regions`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Regions", into = "Regions")]
pub struct LowRegions(u32);

impl LowRegions {
    #[inline]
    pub fn among(regions: Regions) -> Self {
        Self((regions - Region::high() - Regions::only(Region::Noordzee)).bits() as u32)
    }

    #[inline]
    pub fn get(self) -> Regions {
        Regions::from_bits(self.0.into())
    }
}

impl From<LowRegions> for Regions {
    fn from(low: LowRegions) -> Self {
        low.get()
    }
}

impl TryFrom<Regions> for LowRegions {
    type Error = &'static str;

    fn try_from(regions: Regions) -> Result<Self, Self::Error> {
        let low = Self::among(regions);
        if low.get() == regions { Ok(low) } else { Err("only low regions can be listed here") }
    }
}

/// A dike location. It is stored as the ids of its two sides, such as `"noordzee-delfland"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
#[cfg_attr(test, schemars(transform = super::python::list_borders))]
pub struct Border(u8);

impl Border {
    #[inline]
    pub fn sides(self) -> [Region; 2] {
        SIDES[self.index()]
    }

    #[inline]
    pub fn touches(self, regions: Regions) -> bool {
        let [one, other] = self.sides();
        regions.contains(one) | regions.contains(other)
    }
}

impl Finite for Border {
    const COUNT: usize = BORDERS;

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self(index as u8)
    }
}

impl fmt::Display for Border {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [one, other] = self.sides();
        write!(f, "{one} / {other}")
    }
}

impl From<Border> for String {
    fn from(border: Border) -> Self {
        border.sides().map(Region::id).join("-")
    }
}

impl TryFrom<String> for Border {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        let named = id.split_once('-').map(<[&str; 2]>::from);
        let found = Self::all().find(|border| Some(border.sides().map(Region::id)) == named);
        found.ok_or_else(|| format!("{id:?} is not a dike location"))
    }
}

pub const BORDERS: usize = 66;

/// A bit for each of [`Region::shores`]. No high region is among them.
pub static SHORES: [u32; Region::COUNT] = {
    let mut shores = [0; Region::COUNT];
    let mut border = 0;
    while border < BORDERS {
        let [one, other] = SIDES[border];
        shores[one as usize] |= 1 << other as usize;
        shores[other as usize] |= 1 << one as usize;
        border += 1;
    }
    shores
};

static BORDER_BETWEEN: [[u8; Region::COUNT]; Region::COUNT] = {
    let mut between = [[u8::MAX; Region::COUNT]; Region::COUNT];
    let mut border = 0;
    while border < BORDERS {
        let [one, other] = SIDES[border];
        between[one as usize][other as usize] = border as u8;
        between[other as usize][one as usize] = border as u8;
        border += 1;
    }
    between
};

static SIDES: [[Region; 2]; BORDERS] = {
    use Region::*;
    [
        [Noordzee, Noorderzijlvest],
        [Noordzee, Fryslan],
        [Noordzee, Wieringermeer],
        [Noordzee, Kennemerland],
        [Noordzee, Delfland],
        [Noordzee, VoornePutten],
        [Noordzee, GoereeOverflakkee],
        [Noordzee, SchouwenDuiveland],
        [Noordzee, Walcheren],
        [Noordzee, ZeeuwsVlaanderen],
        [Zuiderzee, Fryslan],
        [Zuiderzee, Noordoostpolder],
        [Zuiderzee, Flevoland],
        [Zuiderzee, Markerwaard],
        [Zuiderzee, Wieringermeer],
        [Zuiderzee, Kennemerland],
        [Noorderzijlvest, Fryslan],
        [Fryslan, Noordoostpolder],
        [Fryslan, Vollenhove],
        [Noordoostpolder, Flevoland],
        [Noordoostpolder, Vollenhove],
        [Noordoostpolder, Ijsseldelta],
        [Flevoland, Markerwaard],
        [Flevoland, Ijsseldelta],
        [Flevoland, GelderseVallei],
        [Flevoland, KrommeRijn],
        [Markerwaard, Kennemerland],
        [Markerwaard, Delfland],
        [Wieringermeer, Kennemerland],
        [Kennemerland, Delfland],
        [Delfland, VoornePutten],
        [Delfland, KrommeRijn],
        [Delfland, Vijfherenlanden],
        [Delfland, HoekseWaard],
        [VoornePutten, GoereeOverflakkee],
        [VoornePutten, HoekseWaard],
        [GoereeOverflakkee, SchouwenDuiveland],
        [GoereeOverflakkee, HoekseWaard],
        [GoereeOverflakkee, WestBrabant],
        [SchouwenDuiveland, Walcheren],
        [SchouwenDuiveland, ZuidBeveland],
        [SchouwenDuiveland, WestBrabant],
        [Walcheren, ZuidBeveland],
        [Walcheren, ZeeuwsVlaanderen],
        [ZuidBeveland, ZeeuwsVlaanderen],
        [Vollenhove, Ijsseldelta],
        [Vollenhove, RijnEnIjssel],
        [Ijsseldelta, RijnEnIjssel],
        [RijnEnIjssel, Betuwe],
        [GelderseVallei, Betuwe],
        [KrommeRijn, Vijfherenlanden],
        [KrommeRijn, Betuwe],
        [Vijfherenlanden, Betuwe],
        [Vijfherenlanden, HoekseWaard],
        [Vijfherenlanden, LandVanAltena],
        [Betuwe, LandVanAltena],
        [Betuwe, LandVanHeusden],
        [Betuwe, LandVanMaasEnWaal],
        [HoekseWaard, WestBrabant],
        [HoekseWaard, LandVanAltena],
        [WestBrabant, LandVanAltena],
        [WestBrabant, LandVanHeusden],
        [LandVanAltena, LandVanHeusden],
        [LandVanHeusden, LandVanMaasEnWaal],
        [LandVanMaasEnWaal, PeelEnMaasvallei],
        [PeelEnMaasvallei, RoerEnOvermaas],
    ]
};
