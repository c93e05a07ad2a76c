//! The document's fonts, for text in SVG.

use std::sync::{Arc, LazyLock, OnceLock};

use resvg::usvg::{
    Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver,
    fontdb::{self, Database},
};
use strata_layout::text::Fonts;

type File = (String, Arc<dyn AsRef<[u8]> + Send + Sync>);

/// Scanned only when a text names a family or a character that the document's fonts lack.
static INSTALLED: LazyLock<FontdbResolver> = LazyLock::new(|| {
    FontdbResolver::new(|| {
        let mut installed = Database::new();
        installed.load_system_fonts();
        // A font that is not found then falls to the document's default, and not to this family.
        installed.set_serif_family("");
        installed
    })
});

/// Marks the key of an installed font. The other keys count the document's own faces.
const IS_INSTALLED: u64 = 1 << 63;

pub(in crate::media) struct SvgFonts {
    files: Vec<File>,
    own: OnceLock<Database>,
}

/// Keeps the [`SvgFonts`] of a document until that gains a font.
#[derive(Default)]
pub(in crate::media) struct FontCache(Option<Arc<SvgFonts>>);

impl FontCache {
    pub fn get(&mut self, fonts: &Fonts) -> Arc<SvgFonts> {
        let files = fonts.files();
        let address = |(_, data): &File| (**data).as_ref().as_ptr();
        self.0.take_if(|kept| !kept.files.iter().map(address).eq(files.iter().map(address)));
        self.0.get_or_insert_with(|| Arc::new(SvgFonts { files, own: OnceLock::new() })).clone()
    }
}

impl SvgFonts {
    fn own(&self) -> &Database {
        self.own.get_or_init(|| {
            let mut own = Database::new();
            for (family, data) in &self.files {
                let mut file = Database::new();
                file.load_font_source(fontdb::Source::Binary(data.clone()));
                for face in file.faces() {
                    let families = vec![(family.to_lowercase(), fontdb::Language::Unknown)];
                    own.push_face_info(fontdb::FaceInfo { families, ..face.clone() });
                }
            }
            own
        })
    }

    fn find(&self, family: &str, font: &Font) -> Option<FontKey> {
        let id = self.own().query(&fontdb::Query {
            families: &[fontdb::Family::Name(&family.to_lowercase())],
            weight: fontdb::Weight(font.weight()),
            stretch: font.stretch().into(),
            style: font.style().into(),
        })?;
        self.own().faces().position(|face| face.id == id).map(|index| FontKey(index as u64))
    }
}

fn installed(key: FontKey) -> FontKey {
    FontKey(key.0 | IS_INSTALLED)
}

impl FontResolver for SvgFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let listed = font.families().iter().find_map(|family| match family {
            FontFamily::Monospace => self.find("monospace", font),
            FontFamily::SansSerif => self.find("sans-serif", font),
            FontFamily::Named(name) => {
                self.find(name, font).or_else(|| INSTALLED.select_font(font).map(installed))
            }
            _ => None,
        });
        listed.or_else(|| self.find("sans-serif", font))
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let tried = used.iter().filter(|key| key.0 & IS_INSTALLED != 0);
        let tried = tried.map(|key| FontKey(key.0 & !IS_INSTALLED));
        // The resolver wants a first font of its own to compare the others with.
        let tried: Vec<_> = std::iter::once(FontKey(0)).chain(tried).collect();
        INSTALLED.select_fallback(character, font, &tried).map(installed)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        if key.0 & IS_INSTALLED != 0 {
            return INSTALLED.load(FontKey(key.0 & !IS_INSTALLED));
        }
        let face = self.own().faces().nth(key.0 as usize)?;
        let fontdb::Source::Binary(data) = &face.source else { return None };
        Some(FontData { data: data.clone(), index: face.index })
    }
}
