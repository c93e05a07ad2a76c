//! The font database: which faces exist, and which one draws a character (CSS Fonts §5).

use std::{rc::Rc, sync::Arc};

use cosmic_text::{
    Attrs, AttrsList, CacheKeyFlags, FeatureTag, FontFeatures, FontSystem, ShapeWord, Shaping,
    fontdb::{self, Database, Source, Weight},
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use strata_style::{
    ComputedStyle,
    types::{FontFamily, FontStyle},
};
use unicode_bidi::Level;
use unicode_segmentation::UnicodeSegmentation;

use super::{FontBytes, FontError, FontFace, RunGlyph};

const SANS: [&[u8]; 2] = [
    include_bytes!("../../fonts/Inter-roman.var.ttf"),
    include_bytes!("../../fonts/Inter-italic.var.ttf"),
];
const MONO: [&[u8]; 4] = [
    include_bytes!("../../fonts/JetBrainsMono-Regular.ttf"),
    include_bytes!("../../fonts/JetBrainsMono-Bold.ttf"),
    include_bytes!("../../fonts/JetBrainsMono-Italic.ttf"),
    include_bytes!("../../fonts/JetBrainsMono-BoldItalic.ttf"),
];

const BUNDLED_SANS: &str = "strata sans";
const BUNDLED_MONO: &str = "strata mono";

const SYSTEM_SERIF: [&str; 4] =
    ["Times New Roman", "Liberation Serif", "Noto Serif", "DejaVu Serif"];
const SYSTEM_SANS: [&str; 4] = ["Segoe UI", "Helvetica Neue", "DejaVu Sans", "Noto Sans"];
const SYSTEM_EMOJI: [&str; 3] = ["Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji"];

/// Everything but the size that decides which glyphs a text gets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FontRequest {
    pub families: SmallVec<[FontFamily; 1]>,
    pub weight: u16,
    pub italic: bool,
    pub features: SmallVec<[([u8; 4], u32); 4]>,
}

impl FontRequest {
    /// The font that a style asks for.
    pub fn of(style: &ComputedStyle) -> Self {
        let mut features = SmallVec::new();
        // CSS Text 3 §8.2: spaced letters do not form ligatures.
        if style.letter_spacing() != 0.0 {
            features.extend([(*b"liga", 0), (*b"clig", 0), (*b"calt", 0)]);
        }
        features.extend(style.font_features().map(|feature| (feature.tag, feature.value)));
        Self {
            families: style.font_family().into(),
            weight: style.font_weight().0,
            italic: style.font_style() != FontStyle::Normal,
            features,
        }
    }
}

/// The face of one family that is nearest to a request.
#[derive(Clone)]
pub(super) struct Match {
    family: Rc<str>,
    /// cosmic-text passes over a family that lacks the very weight that it is asked for.
    weight: Weight,
    style: fontdb::Style,
    pub face: u16,
}

pub(super) struct Library {
    system: FontSystem,
    has_system_fonts: bool,
    /// The names that the app's families have in the database, where no installed font can take
    /// their place. The keys are in lower case.
    private_names: FxHashMap<String, Rc<str>>,
    pub files: Vec<(String, FontBytes)>,
    pub faces: Vec<FontFace>,
    face_indices: FxHashMap<(fontdb::ID, Weight, bool, bool), u16>,
}

impl Library {
    /// `locale` is the user's, as a BCP 47 tag.
    pub fn new(locale: &str) -> Self {
        let mut library = Self {
            system: FontSystem::new_with_locale_and_db(han_region(locale).into(), Database::new()),
            has_system_fonts: false,
            private_names: FxHashMap::default(),
            files: Vec::new(),
            faces: Vec::new(),
            face_indices: FxHashMap::default(),
        };
        for (family, name, files) in
            [("sans-serif", BUNDLED_SANS, &SANS[..]), ("monospace", BUNDLED_MONO, &MONO)]
        {
            for &file in files {
                library.register(Arc::new(file), name).expect("the bundled fonts are valid");
                library.files.push((family.to_owned(), Arc::new(file)));
            }
        }
        library
    }

    /// Adds a file's faces to the family that CSS calls `family`.
    pub fn add(&mut self, family: &str, data: FontBytes) -> Result<(), FontError> {
        let key = family.to_lowercase();
        let name: Rc<str> = format!("strata app {key}").into();
        self.register(data.clone(), &name)
            .ok_or_else(|| FontError { family: family.to_owned() })?;
        if self.private_names.insert(key, name).is_none() {
            self.files.retain(|(bundled, _)| !bundled.eq_ignore_ascii_case(family));
        }
        self.files.push((family.to_owned(), data));
        Ok(())
    }

    fn register(&mut self, data: FontBytes, name: &str) -> Option<()> {
        let mut file = Database::new();
        file.load_font_source(Source::Binary(data));
        let mut added = None;
        for face in file.faces() {
            let units_per_em = file.with_face_data(face.id, |data, index| {
                Some(swash::FontRef::from_index(data, index as usize)?.metrics(&[]).units_per_em)
            });
            if units_per_em.flatten().is_some_and(|units| units > 0) {
                let families = vec![(name.to_owned(), fontdb::Language::English_UnitedStates)];
                self.system.db_mut().push_face_info(fontdb::FaceInfo { families, ..face.clone() });
                added = Some(());
            }
        }
        added
    }

    /// Scanning takes tens of milliseconds, so it waits until a text needs an installed font.
    fn load_system_fonts(&mut self) {
        if !std::mem::replace(&mut self.has_system_fonts, true) {
            self.system.db_mut().load_system_fonts();
        }
    }

    /// The first family of the request that exists, or else the default one.
    pub fn primary(&mut self, request: &FontRequest) -> Match {
        let listed = request.families.iter().find_map(|family| self.find(family, request));
        let bundled = |library: &mut Self| library.nearest(BUNDLED_SANS, request);
        (listed.or_else(|| self.find(&FontFamily::SansSerif, request)).or_else(|| bundled(self)))
            .expect("the bundled fonts are valid")
    }

    fn find(&mut self, family: &FontFamily, request: &FontRequest) -> Option<Match> {
        let own = |generic, bundled: &str| {
            self.private_names.get(generic).cloned().unwrap_or_else(|| bundled.into())
        };
        let name = match family {
            FontFamily::SansSerif => own("sans-serif", BUNDLED_SANS),
            FontFamily::Monospace => own("monospace", BUNDLED_MONO),
            FontFamily::Serif => return self.installed(&SYSTEM_SERIF, request),
            FontFamily::Named(name) => match self.private_names.get(&name.to_lowercase()) {
                Some(private) => private.clone(),
                None => return self.installed(&[name], request),
            },
        };
        self.nearest(&name, request)
    }

    fn installed(&mut self, names: &[&str], request: &FontRequest) -> Option<Match> {
        self.load_system_fonts();
        names.iter().find_map(|name| {
            // CSS ignores the case of a family's name, and the database does not.
            let families = self.system.db().faces().flat_map(|face| &face.families);
            let spelt = { families }.find(|(one, _)| one.eq_ignore_ascii_case(name))?.0.clone();
            self.nearest(&spelt, request)
        })
    }

    fn nearest(&mut self, family: &str, request: &FontRequest) -> Option<Match> {
        let wanted = Weight(request.weight);
        let id = self.system.db().query(&fontdb::Query {
            families: &[fontdb::Family::Name(family)],
            weight: wanted,
            style: slant(request),
            ..Default::default()
        })?;
        let own_weight = self.system.db().face(id)?.weight;
        let font = self.system.get_font(id, own_weight)?;
        let weight = match font.as_swash().variations().find_by_tag(swash::tag_from_bytes(b"wght"))
        {
            Some(axis) => {
                Weight(f32::from(wanted.0).max(axis.min_value()).min(axis.max_value()) as u16)
            }
            None => own_weight,
        };
        Some(Match {
            family: family.into(),
            weight,
            style: slant(request),
            face: self.face_index(id, weight, request)?,
        })
    }

    fn face_index(&mut self, id: fontdb::ID, weight: Weight, request: &FontRequest) -> Option<u16> {
        let info = self.system.db().face(id)?;
        let plain = !info.post_script_name.contains("Emoji");
        let italic = plain && request.italic && info.style == fontdb::Style::Normal;
        let light = plain && request.weight >= 600 && info.weight.0 < 600;
        if let Some(&index) = self.face_indices.get(&(id, weight, light, italic)) {
            return Some(index);
        }
        let font = self.system.get_font(id, weight)?;
        let bold = light && font.as_swash().variations().next().is_none();
        let index = u16::try_from(self.faces.len()).ok()?;
        self.faces.push(FontFace::new(font, weight.0, bold, italic));
        self.face_indices.insert((id, weight, light, italic), index);
        Some(index)
    }

    fn covers(&self, font: &Match, text: &str) -> bool {
        let map = self.faces[usize::from(font.face)].as_swash().charmap();
        text.chars().all(|c| map.map(c) != 0 || is_invisible(c))
    }

    /// The font for one grapheme. Where it has no glyph either, cosmic-text searches by script.
    fn font_for(&mut self, grapheme: &str, request: &FontRequest, primary: &Match) -> Match {
        let mut found = None;
        if grapheme.contains('\u{fe0f}') || !self.covers(primary, grapheme) {
            let listed = request.families.iter().skip(1).find_map(|family| {
                self.find(family, request).filter(|font| self.covers(font, grapheme))
            });
            found = listed.filter(|_| !grapheme.contains('\u{fe0f}')).or_else(|| {
                let names = if is_emoji(grapheme) { &SYSTEM_EMOJI[..] } else { &SYSTEM_SANS };
                // Chromium takes a fallback font's regular face, and emboldens or slants that.
                let regular = FontRequest { weight: 400, italic: false, ..request.clone() };
                self.installed(names, &regular)
            });
        }
        found.unwrap_or_else(|| primary.clone())
    }

    /// Appends the glyphs of `text` in logical order, measured in em.
    pub fn shape(
        &mut self,
        request: &FontRequest,
        primary: &Match,
        text: &str,
        rtl: bool,
        out: &mut Vec<RunGlyph>,
    ) {
        if !text.contains('\u{fe0f}') && self.covers(primary, text) {
            return self.shape_with(request, primary, text, 0, rtl, out);
        }
        let (mut start, mut font) = (0, primary.clone());
        for (at, grapheme) in text.grapheme_indices(true) {
            let next = self.font_for(grapheme, request, primary);
            if next.face != font.face {
                self.shape_with(request, &font, &text[start..at], start, rtl, out);
                (start, font) = (at, next);
            }
        }
        self.shape_with(request, &font, &text[start..], start, rtl, out);
    }

    fn shape_with(
        &mut self,
        request: &FontRequest,
        font: &Match,
        text: &str,
        offset: usize,
        rtl: bool,
        out: &mut Vec<RunGlyph>,
    ) {
        let mut features = FontFeatures::new();
        for (tag, value) in &request.features {
            features.set(FeatureTag::new(tag), *value);
        }
        let attrs = Attrs::new()
            .family(fontdb::Family::Name(&font.family))
            .weight(font.weight)
            .style(font.style)
            .cache_key_flags(CacheKeyFlags::DISABLE_HINTING)
            .font_features(features);
        let level = if rtl { Level::rtl() } else { Level::ltr() };
        let attrs = AttrsList::new(&attrs);
        let mut word = ShapeWord::new(
            &mut self.system,
            text,
            &attrs,
            0..text.len(),
            level,
            false,
            Shaping::Advanced,
        );
        if rtl {
            word.glyphs.reverse();
        }
        for glyph in word.glyphs {
            let blank = matches!(&text[glyph.start..glyph.end.max(glyph.start)], " " | "\u{a0}");
            out.push(RunGlyph {
                id: if blank { RunGlyph::BLANK } else { glyph.glyph_id },
                face: self
                    .face_index(glyph.font_id, glyph.font_weight, request)
                    .unwrap_or(font.face),
                cluster: (offset + glyph.start) as u32,
                advance: glyph.x_advance,
                dx: glyph.x_offset,
                dy: -glyph.y_offset,
            });
        }
    }
}

/// Whose forms Han characters take. cosmic-text knows these spellings only, and so not `ja-JP`.
fn han_region(locale: &str) -> &'static str {
    let has = |wanted: &[&str]| locale.split('-').skip(1).any(|part| wanted.contains(&part));
    match locale.split('-').next() {
        Some("ja") => "ja",
        Some("ko") => "ko",
        Some("zh") if has(&["Hans"]) => "zh-CN",
        Some("zh") if has(&["HK", "MO"]) => "zh-HK",
        Some("zh") if has(&["TW", "Hant"]) => "zh-TW",
        _ => "zh-CN",
    }
}

fn slant(request: &FontRequest) -> fontdb::Style {
    if request.italic { fontdb::Style::Italic } else { fontdb::Style::Normal }
}

/// Joiners, direction marks and selectors, which the shaper hides whether a font has them or not.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Whether a grapheme is drawn in colour by default or on request (UTS #51).
fn is_emoji(grapheme: &str) -> bool {
    const BASIC_PLANE: &str = "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕";
    !grapheme.contains('\u{fe0e}')
        && grapheme
            .chars()
            .any(|c| matches!(c, '\u{fe0f}' | '\u{1f1e6}'..='\u{1faff}') || BASIC_PLANE.contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The family that draws `text`. `None` if the family `needed` is not installed.
    fn drawn_by(locale: &str, family: FontFamily, text: &str, needed: &str) -> Option<String> {
        let mut library = Library::new(locale);
        let request = FontRequest { families: [family].into(), weight: 400, ..Default::default() };
        if library.installed(&[needed], &request).is_none() {
            assert!(std::env::var_os("STRATA_TEST_ALL").is_none(), "{needed} is not installed");
            eprintln!("left out a font test: {needed} is not installed");
            return None;
        }
        let (primary, mut glyphs) = (library.primary(&request), Vec::new());
        library.shape(&request, &primary, text, false, &mut glyphs);
        let (key, _) =
            library.face_indices.iter().find(|(_, face)| **face == glyphs[0].face).unwrap();
        Some(library.system.db().face(key.0).unwrap().families[0].0.clone())
    }

    #[test]
    fn han_characters_take_the_forms_of_the_users_region() {
        for (locale, region) in [("ja-JP", "JP"), ("zh-Hant-TW", "TC"), ("en-US", "SC")] {
            let expected = format!("Noto Sans CJK {region}");
            let Some(family) = drawn_by(locale, FontFamily::SansSerif, "直", &expected) else {
                return;
            };
            assert_eq!(family, expected);
        }
    }

    #[test]
    fn an_installed_family_is_found_in_any_case() {
        let named = FontFamily::Named("dejavu SERIF");
        let Some(family) = drawn_by("en-US", named, "a", "DejaVu Serif") else { return };
        assert_eq!(family, "DejaVu Serif");
    }
}
