//! The phrases in which constraints are told, in English and in Japanese. `page::pattern` has the notation.

use crate::layout::Order::{self, *};
use crate::layout::Property::{self, *};
use crate::page::pattern;
use Meaning::*;
use itertools::Itertools;
use regex_lite::Regex;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// What needs no constraint.
    Nothing,
    /// A constraint that no form states, and whose parts must not pass for others.
    Unknown,
    /// The sentence is about these kinds of query.
    Kinds,
    /// Its formula says for which indices another holds.
    Indices,
    Sum,
    /// `?0` is the subject, and `?1` and `?2` are the phrase's formulas.
    Formula(&'static str),
    /// Likewise, but of a word it bounds the length.
    Bound(&'static str),
    /// The ends of each range of them, unless the phrase spells those.
    Letters(&'static str),
    Once,
    Permutation,
    /// "Different integers": two values of a line, or else the elements of an array.
    Unlike,
    Order(Order),
    /// The properties that it has, and those that it lacks.
    Graph(&'static [Property], &'static [Property]),
}

const AT_MOST: &str = "(?:(?:does|do|will|should|must)(?: not|n't|nt) exceeds?|won't exceed|not exceed(?:ing)?|at most|not? (?:be )?(?:more|greater|larger|longer) than|(?:less than or equal to|up to))";
const LOOPS: &str = "(?:self[- ]?)?loops?";
const MULTI: &str = "(?:multi(?:ple)?|duplicated?|parallel|repeated)[- ]?(?:edges|roads)";
const NO: &str = r"(?:\bno|(?:does|do|will)(?: not|n't) (?:contain|have)|without)(?: any)?";

/// Each takes its text out of the clause, so an earlier one goes before a later one.
#[rustfmt::skip]
const TABLE: &[(&str, Meaning)] = &[
    (r"\b(?:if|when|for|for all|for each|for every|for any) (%)|(%) ?(?:ならば?|のとき|について|に対して?)", Indices),
    (r"(?:\b(?:types?|kinds?|format)|タイプ|種類)[- ]?((?:(?:#|@)&)+)|\b(first|second|third|fourth|# ?-?(?:st|nd|rd|th)) (?:type|kind|format)|(#) ?(?:種類目|番目)|(@) ?の(?:形式|クエリ)", Kinds),
    (r"^# (?:is|denotes) the length of [a-z ]*#\.?$|^# ?は.*の長さ$", Nothing),
    (r"\b(?:sums?|total)\b(.*?)AT_MOST (#)|((?:#&)+) ?の(?:長さの)?(?:総和|合計|和)は ?(#) ?(?:以下|を超えない)", Sum),
    (r"\b(?:possible to|can) (?:travel|get|reach|go|move) (?:between |from )?(?:any|every|each) [^%]*|^どの[^%]*(?:移動|行き来|到達)[^%]*(?:できる|可能)", Graph(&[Connected], &[])),
    (r"NO (?:LOOPS,? (?:or|and|nor)(?: no)? MULTI|MULTI,? (?:or|and|nor)(?: no)? LOOPS)|\bsimple\b|単純|(?:多重辺|自己ループ)[やと](?:多重辺|自己ループ)[はを](?:存在し|含ま|持た)ない", Graph(&[], &[Multi, Loops])),
    (r"NO LOOPS|自己(?:ループ|辺)は(?:存在し)?ない", Graph(&[], &[Loops])),
    (r"NO MULTI|多重辺は(?:存在し)?ない|at most one (?:\w+ )?\w+ between (?:each|any|every|a) (?:\w+ |# )*?(?:vertices|nodes|cities|\w+$)", Graph(&[], &[Multi])),
    (r"(?:^[a-z' ]*)?\b(?:is|forms?|describes?|represents?|be) (?:a |the )?(?:valid |correct |rooted )?tree\b|木(?:をなす)?", Graph(&[Tree], &[])),
    (r"\bnot (?:necessarily |guaranteed )[^%]*|\b(?:may|can|might|could)(?: also)? (?:be (?:equal|the same|repeated|empty)|repeat|coincide|intersect|contain (?:LOOPS|MULTI|duplicates))[^%]*", Nothing),
    (r"\bconnected\b|連結", Graph(&[Connected], &[])),
    (r"\b(?:each of )?((?:@&)+)(?:each )?(?:occurs?|appears?) exactly once|\bexactly one (@)|((?:@&)+) ?は(.*)ちょうど ?# ?(?:回|個|つ)(?:ずつ|だけ)?(?:現れる|登場する|含まれる)", Once),
    (r"\bfirst # [a-z ]*letters|\bexactly once|[^y] (?:contains?|has|have) (?:(?:all|both|each|one) (?:of )?|an? )?@|@ ?が含", Unknown),
    (r"\bpermutations?(?: of (?:length |size )?#| of (?:the )?(?:integers|numbers) (?:from )?# (?:to|through) #)?|(?:長さ ?)?(?:# ?[のを])?(?:並[びべ]替え(?:た順列|てできる数列|て得られる|た列|たもの)?|順列)", Permutation),
    (r"\b(?:distinct|different) (?:[a-z-]+ )?(?:integers|numbers)", Unlike),
    (r"\b(?:distinct|different|unique)\b|相?異な(?:る|り)", Meaning::Order(Distinct)),
    (r"\b(?:non-?(?:decreasing|descending)|sorted)\b|広義単調増加", Meaning::Order(Sorted)),
    (r"\b(?:increasing|ascending)\b|狭義単調増加|昇順", Meaning::Order(Increasing)),
    (r"(?:\bfrom )?(@)(?: to | through | ?から ?| ?- ?|(?:&@)*&#&)(@)(?: ?までの)?", Letters("")),
    (r"\b(?:lower[- ]?case|small)\b|英小文字", Letters("az")),
    (r"\b(?:upper[- ]?case|capital)\b|英大文字", Letters("AZ")),
    (r"英大小文字", Letters("azAZ")),
    (r"\bbinary\b", Letters("01")),
    (r"\bdigits?\b|数字", Letters("09")),
    (r"^(?:the |each )?lengths? of\b|\binclusive\b|\b# (?:kinds|types) of\b", Nothing),
    (r"\b(?:between|from) (#) (?:and|to|through) (#)", Bound("?1 <= ?0 <= ?2")),
    (r"\b(?:at least|not? less than) (#)|(#) ?(?:文字)?以上", Bound("?1 <= ?0")),
    (r"\bAT_MOST (#)|(#) ?(?:文字)?(?:以下|を超えない)", Bound("?0 <= ?1")),
    (r"\bless than (#)|(#) ?未満", Bound("?0 < ?1")),
    (r"(?:\b(?:length|size)(?: of| is| exactly| equal to)*[- ]|長さ[はが]? ?|^ +# (?:is|are) (?:exactly |equal to )?)(#)|(#)[- ]+(?:(?:english|latin|letters) +)*(?:characters?|letters?|symbols)\b|(#) ?(?:文字|桁)", Formula("|?0| = ?1")),
    (r"\bnon-?empty\b|空でない", Formula("1 <= |?0|")),
    (r"\b(?:is|are) (?:an? |both |all )?odd\b|\bodd (?:integer|number)|奇数", Formula(r"?0 \bmod 2 = 1")),
    (r"\b(?:is|are) (?:an? |both |all )?even\b|\beven (?:integer|number)|偶数", Formula(r"?0 \bmod 2 = 0")),
    (r"\b(?:multiples? of|divisible by) (#)|(#) ?の倍数", Formula(r"?0 \bmod ?1 = 0")),
    (r"\bpositive\b|正の?整数", Formula("1 <= ?0")),
    (r"\bnon-?negative\b|非負", Formula("0 <= ?0")),
    (r"\b(?:except(?: for)?|other than) (?:#&)+|(?:#&)+ ?以外|\bintegers?\b|整数|\b(?:the|all) # (?:pairs|coordinates|numbers|points|strings)|# ?個の", Nothing),
];

pub static PHRASES: LazyLock<Vec<(Regex, Meaning)>> = LazyLock::new(|| {
    let parts = [
        ("AT_MOST", AT_MOST),
        ("NO", NO),
        ("LOOPS", LOOPS),
        ("MULTI", MULTI),
    ];
    let spelt_out = |source: &str| {
        parts.iter().fold(source.to_string(), |it, (name, part)| {
            it.replace(name, part)
        })
    };
    TABLE
        .iter()
        .map(|it| (pattern(&spelt_out(it.0)), it.1))
        .collect()
});

/// Words that say nothing by themselves. Any other leaves the clause unstated.
const FILLERS: &str = "then here furthermore we you form forms a an the all each every any both of in on is are be and also either only solely that such satisfying satisfies with whose where which \
    it it's its this these those they there guaranteed additionally additional constraint constraints similarly moreover note hold holds as well \
    given input inputs value values number numbers numeric numerical element elements array sequence pair pairs triple triples tuples pairwise mutually from other \
    string strings word words length lengths character characters letter letters symbol symbols english latin alphabet alphabets one exactly \
    consist consists consisting contain contains containing has have having composed made for query queries operation operations will always \
    graph graphs edge edges road roads undirected directed provided order strictly test tests case cases testcase testcases over across among within single";
const JAPANESE_FILLERS: &str = "入力|される|含まれる|与えられる|数値|値|中|全て|すべて|である|であり|です|のみ|からなる|長さ|文字列|各|文字|いずれか|いずれも|それぞれ|互いに|グラフ|かつ|\
    および|及び|を満たす|クエリ|操作|形式|において|について|に関して|に対する|おける|テストケース|一致する|こと|保証|[はのがでとにも、・か]";

pub struct Wording {
    /// What may be left between the phrases.
    pub filler: Regex,
    /// And besides, where a sentence brings values in.
    pub format: Regex,
    pub or: Regex,
    pub condition: Regex,
    pub about_words: Regex,
    pub string: Regex,
    /// Names that are words or real numbers.
    pub sort: Regex,
    /// Of something else than the formulas that the phrase names.
    pub other_sum: Regex,
    pub promise: Regex,
    pub constraints: Regex,
    /// In a format in prose, it needs no constraint.
    pub description: Regex,
    /// What makes a description more than that.
    pub warning: Regex,
    /// The same for what follows "a_i — the …".
    pub late_warning: Regex,
}

#[rustfmt::skip]
pub static WORDING: LazyLock<Wording> = LazyLock::new(|| Wording {
    filler: pattern(&format!(r"\b(?:{})\b'?s?|{JAPANESE_FILLERS}|[ ,;:./—–-]|#|%|@", FILLERS.split_whitespace().join("|"))),
    format: pattern(r"\b(?:lines?|rows?|first|second|third|fourth|fifth|last|final|next|follow\w*|subsequent|th|st|nd|rd|them|descri\w+|data|sets?|by|to|or|at|
        spaces?|separated|starts?|begins?|comes?|gives?|includes?|more|some|itself|respectively|integer|real|finally|after|per|blocks?|file|written|specified|
        characterized|represent\w*|denot\w+|defined|located|containing|initial|vertices|nodes|tree|matrix|grid|table|list|intergers?|arrays|inclusively|natural|separate|long|sixth|zeros|ones)\b"),
    or: pattern("^(?:or|または|もしくは)+$"),
    condition: pattern(r"\b(?:if|when|otherwise|or)\b"),
    about_words: pattern(r"\b(?:lengths?|strings?|words?|characters?|letters?|consist\w*)\b|長さ|文字|からなる"),
    string: pattern("string|文字列"),
    sort: pattern(r"^(?:each |of )*((?:#&)+) ?(?:(?:is|are) (?:\S+ ){0,4}(?:string|real)|は.*(?:文字列|実数|小数))"),
    other_sum: pattern("square|cube|product|power|absolute|answer"),
    promise: pattern("(?:is|'s|also) guaranteed|given in \\w+ order|保証され"),
    constraints: pattern("constraint|制約"),
    description: pattern(r"\b(?:follow\w*|descri\w+|lines?|(?:multiple|several|#) (?:\w+ )?test ?cases|no (?:limit|bound|constraint)s? on|not bounded|
        means?|meaning|denot\w+|represent\w*|stands? for|indicat\w+|correspond\w*|numbered|separated|quotes|respectively|may|might|
        can be (?:shown|prove[nd]|negative)|^if|^otherwise|is the|are the|not necessarily|no input|bidirectional)\b|の長さ|表す"),
    warning: pattern(r"\b(?:guar\w+|at least|at most|exactly one|no #|never|none|cannot|property|no (?:self-)?loops|only the|(?:starts?|ends?) with @|
        exists?|primes?|powers? of|valid|correct|regular|balanced|palindrom\w+|convex|\w*clockwise order|leading zero\w*|decimal (?:places|point)|
        non-?increasing|decreasing|descending|non-?zero|exceed\w*|distinct|different)\b|% then %|%, then %"),
    late_warning: pattern(r"guar|without|with no|exactly|coprime|(?:odd|even) length|\b(?:is|are) (?:a |all |pairwise )*(?:distinct|different|prime|power|perfect)"),
});
