//! The table of online judges. docs/bundles.md gives the source of each row.

use super::Site;
use cargo_metadata::Edition::{E2015, E2018, E2021, E2024};

pub const UNKNOWN_SITE: Site = Site {
    name: "an unlisted judge",
    domains: &[],
    supports_rust: true,
    rustc_minor: None,
    editions: &[E2015, E2018, E2021, E2024],
    cfg: None,
    environment: &[],
    source_limit_bytes: None,
    preinstalled_crates: "",
};

pub const SITES: &[Site] = &[
    Site {
        name: "Luogu",
        domains: &["luogu.com.cn", "luogu.com", "luogu.org"],
        rustc_minor: Some(88),
        editions: &[E2024],
        environment: &[("ONLINE_JUDGE", "luogu")],
        source_limit_bytes: Some(50_000),
        ..UNKNOWN_SITE
    },
    Site {
        name: "Nowcoder",
        domains: &["nowcoder.com"],
        rustc_minor: Some(44),
        editions: &[E2015, E2018],
        ..UNKNOWN_SITE
    },
    Site { name: "POJ", domains: &["poj.org"], supports_rust: false, ..UNKNOWN_SITE },
    // This row precedes PTA, whose domain also matches its host.
    Site { name: "ZOJ", domains: &["zoj.pintia.cn"], ..UNKNOWN_SITE },
    Site {
        name: "PTA",
        domains: &["pintia.cn"],
        rustc_minor: Some(79),
        editions: &[E2018],
        cfg: Some("ONLINE_JUDGE"),
        source_limit_bytes: Some(16_000),
        ..UNKNOWN_SITE
    },
    Site {
        name: "CSES",
        domains: &["cses.fi"],
        rustc_minor: Some(75),
        editions: &[E2018, E2021],
        source_limit_bytes: Some(128_000),
        ..UNKNOWN_SITE
    },
    Site {
        name: "Codeforces",
        domains: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
        rustc_minor: Some(89),
        editions: &[E2021, E2024],
        cfg: Some("ONLINE_JUDGE"),
        source_limit_bytes: Some(64_000),
        ..UNKNOWN_SITE
    },
    Site {
        name: "AtCoder",
        domains: &["atcoder.jp"],
        rustc_minor: Some(89),
        editions: &[E2024],
        cfg: Some("atcoder"),
        environment: &[("ATCODER", "1")],
        source_limit_bytes: Some(512 << 10),
        preinstalled_crates: include_str!("../../data/atcoder_crates.txt"),
        ..UNKNOWN_SITE
    },
    Site {
        name: "Kattis",
        domains: &["kattis.com"],
        rustc_minor: Some(85),
        editions: &[E2021],
        source_limit_bytes: Some(128 << 10),
        ..UNKNOWN_SITE
    },
    Site {
        name: "DMOJ",
        domains: &["dmoj.ca"],
        rustc_minor: Some(83),
        editions: &[E2021],
        source_limit_bytes: Some(65_536),
        ..UNKNOWN_SITE
    },
    Site {
        name: "QOJ",
        domains: &["qoj.ac", "contest.ucup.ac"],
        rustc_minor: Some(84),
        editions: &[E2021],
        ..UNKNOWN_SITE
    },
    Site {
        name: "AOJ",
        domains: &["u-aizu.ac.jp"],
        rustc_minor: Some(79),
        editions: &[E2018],
        ..UNKNOWN_SITE
    },
    Site {
        name: "Library Checker",
        domains: &["judge.yosupo.jp", "old.yosupo.jp"],
        rustc_minor: Some(94),
        editions: &[E2024],
        source_limit_bytes: Some(1 << 20),
        ..UNKNOWN_SITE
    },
    Site {
        name: "yukicoder",
        domains: &["yukicoder.me"],
        rustc_minor: Some(94),
        editions: &[E2024],
        ..UNKNOWN_SITE
    },
];
