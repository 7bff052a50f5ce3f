//! The terms of the evaluation, each with its weight early and late in the game.
//!
//! The weights are fitted to self-play by `rust_core/examples/fit_rising_tide.rs`.

use crate::engine::Finite;

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident = [$early:literal, $late:literal],)+) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Term {
            $($(#[$doc])* $term),+
        }

        const TERMS: &[Term] = &[$(Term::$term),+];

        /// The early weights, then the late ones.
        pub const WEIGHTS: [[f32; Term::COUNT]; 2] = [[$($early),+], [$($late),+]];
    };
}

impl Finite for Term {
    const COUNT: usize = TERMS.len();

    #[inline]
    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        TERMS[index]
    }
}

terms! {
    Base = [0.037, -8.622],
    /// Beyond two.
    Players = [0.058, -0.661],
    StormsToCome = [-0.552, -0.466],
    /// The water supply after the next flow.
    Supply = [0.067, 0.197],
    /// The water supply now.
    SupplyInHand = [0.010, 0.009],
    /// Near 1 when the supply after the next flow is nearly gone.
    Danger = [-0.662, -1.988],
    /// The next flow loses the game, whatever the stations do.
    Overdrawn = [-1.932, -1.363],
    /// Regions with 2 cubes or more after the next flow.
    Deep = [0.024, 0.072],
    Full = [0.002, 0.129],
    SeaLevel = [2.206, 0.357],
    StormThisTurn = [0.199, -0.777],
    StormInDanger = [-0.773, 0.587],
    /// The cubes that the next sea level would add, by how near it is.
    Rise = [-0.067, -0.095],
    DangerAfterRise = [0.876, -0.999],
    /// The cubes that seas at level 4 would keep on the board.
    SeaWaterAtWorst = [-0.005, -0.081],
    /// Up to six.
    DikesInSupply = [0.011, 0.035],
    PopulationLost = [-0.077, -0.069],
    PopulationAtRisk = [-0.253, 0.238],
    /// Failure cards expected in the next two turns, by their risk.
    NextLeak = [-0.035, -0.118],
    NextSeep = [0.084, 0.166],
    NextSpread = [-0.064, 0.037],
    NextBrim = [0.026, -0.047],
    NextFlood = [-0.145, -0.063],
    /// Failure cards that have come up before, by their risk.
    LaterLeak = [0.033, 0.003],
    LaterSeep = [0.017, -0.074],
    LaterSpread = [0.009, -0.064],
    LaterBrim = [-0.017, -0.059],
    LaterFlood = [-0.028, -0.127],
    /// A thin region has at most one dike to spare, and a stout one three or more.
    NextThin = [-0.012, 0.046],
    LaterThin = [-0.020, -0.027],
    LaterStout = [0.015, 0.057],
    ThinRegions = [0.005, -0.048],
    StoutRegions = [0.017, -0.006],
    DikedCoast = [0.026, 0.028],
    CoastAtRisk = [-0.102, 0.008],
    ThinCoast = [-0.021, -0.039],
    RegionsAtRisk = [-0.048, -0.033],
    RiskInDanger = [-0.195, -0.121],
    /// The cubes that would come if every seen failure card of a region without dikes came up.
    SeepingWater = [-0.013, -0.021],
    /// Likewise, if the water came through every dike at risk.
    LeakingWater = [-0.026, -0.052],
    /// Dry regions across an open border from water.
    Frontier = [-0.018, -0.007],
    FailuresPending = [-0.027, -0.236],
    /// The cubes that the seas keep on the board, however much is pumped.
    SeaWater = [-0.147, 0.164],
    Stations = [0.260, -0.191],
    /// Stations that can still work this turn.
    StationsPending = [0.001, 0.082],
    /// Failure cards, not yet seen, of the regions with a station.
    StationsAtRisk = [-0.016, 0.077],
    WetStations = [0.128, -0.160],
    /// Stations with a cube in reach that the sea does not put back.
    BusyStations = [-0.039, 0.091],
    CubesInReach = [0.017, 0.041],
    RegionsInReach = [0.016, 0.086],
    DeepInReach = [0.021, 0.056],
    DeepStations = [0.012, 0.004],
    SeaFedStations = [0.052, 0.104],
    StationsWetAfterRise = [-0.093, 0.464],
    /// Second and third cubes that the sea would not put back.
    DeepBeyondTheSea = [-0.024, -0.110],
    Ports = [0.026, 0.030],
    FirstPort = [0.076, -0.209],
    PawnsInWater = [0.031, -0.034],
    PawnsByWater = [0.012, -0.014],
    GoalsMet = [1.122, 0.640],
    OneGoalLeft = [-0.044, -0.210],
    NearlyDone = [2.626, 3.939],
    MissingInDanger = [-0.062, 0.161],
    /// What the goals still need, for each card left in the deck.
    Haste = [-0.517, -0.650],
    /// Over the unbuilt structures: what the best hand lacks.
    CardsShort = [-0.006, -0.325],
    Ready = [1.141, 0.084],
    OneShort = [0.618, -0.067],
    TwoShort = [0.212, -0.372],
    ThreeShort = [0.087, -0.069],
    /// Near 1 when a colour has no card to spare.
    Scarcity = [-1.310, -0.879],
    Hopeless = [-3.999, -3.973],
    /// Cards short that the collector cannot expect to draw.
    BeyondTheDeck = [-0.104, 0.041],
    WayToSite = [-0.065, -0.094],
    WayToSiteSoon = [-0.008, -0.085],
    BuildsThisTurn = [-0.191, 0.902],
    Tradable = [-0.028, 0.067],
    CompleteByTrade = [0.015, -0.064],
    KeyTradeNear = [0.187, 0.579],
    TradeNear = [0.107, 0.269],
    PopulationShort = [-0.100, -0.258],
    WaterInTheWay = [-0.018, 0.010],
    PiecesShort = [-0.088, -0.630],
    DryingShort = [-0.041, -0.189],
    ObjectiveCards = [-0.003, 0.069],
    ObjectiveNear = [0.245, -1.001],
    RegionCards = [0.047, 0.053],
    /// Cards that the next draw would push over the hand limit.
    Crowding = [-0.134, 0.000],
    OverTheLimit = [-0.073, -0.080],
    ActionsLeft = [0.038, 0.101],
    BeforeDraw = [-0.125, 0.152],
    /// Steps left of an effect that is under way.
    DikesPending = [0.009, 0.105],
    DegradesPending = [-0.041, -0.153],
    /// This and the rest: an event in hand, in the order of `EventCard`.
    DeltaPlan = [0.440, 1.152],
    EmergencyMeeting = [0.017, 0.163],
    EmergencySandbags = [0.063, 0.597],
    EngineeringCorps = [0.139, 0.300],
    Hoogheemraadschappen = [0.094, 0.158],
    MailExchange = [0.025, 0.408],
    NewPort = [0.127, 0.373],
    Stoomgemaal = [0.446, 0.230],
    Stormvloedseindienst = [0.134, 0.386],
    CalmBeforeTheStorm = [0.145, 0.297],
    LittleDutchBoy = [0.024, 0.070],
    TweeGebroeders = [0.098, 0.268],
    WaterManagement = [0.052, 0.211],
    Zuiderzeevereeniging = [0.042, 0.390],
}
