//! Detecting, masking and restoring.

use crate::{
    Engine,
    border::{self, Thrown, pack, thrown, to_js},
};
use js_sys::Array;
use pii_text::{
    Category, Origin,
    edit::{Utf16Offsets, utf16_length},
};
use pii_vault::Type;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export type PackedEdits = [numbers: Uint32Array, replacements: string];";

#[derive(Serialize)]
struct Finding<'a> {
    start: u32,
    end: u32,
    category: Category,
    rule: &'a str,
}

/// The allocator grows the memory by a page at a time, and for each step Node may collect its whole heap.
fn make_room() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(512 << 10)));
}

#[wasm_bindgen]
impl Engine {
    pub fn detect(&self, text: &[u8]) -> Thrown<JsValue> {
        let text = border::text(text)?;
        let mut offsets = Utf16Offsets::new(text);
        let findings = self.0.detect(text).map_err(thrown)?.into_iter().map(|finding| Finding {
            start: offsets.at(finding.span.start),
            end: offsets.at(finding.span.end),
            category: finding.category,
            rule: self.0.rule_name(finding.rule),
        });
        to_js(&findings.collect::<Vec<_>>())
    }

    #[wasm_bindgen(unchecked_return_type = "PackedEdits")]
    pub fn mask(&mut self, texts: &[u8], layout: &[u32]) -> Thrown<Array> {
        make_room();
        let pieces = border::pieces(texts, layout)?;
        Ok(pack(pieces.iter().map(|piece| piece.text).zip(self.0.mask(&pieces).map_err(thrown)?)))
    }

    /// Takes the index of a type in `Type::ALL`.
    #[wasm_bindgen(js_name = typedPlaceholder)]
    pub fn typed_placeholder(&mut self, value: &str, type_code: usize, masked: &str) -> Thrown<String> {
        self.0.typed_placeholder(value, Type::ALL[type_code], masked).map_err(thrown)
    }

    /// For each text, the index in `Type::ALL` of the type to which it restores.
    #[wasm_bindgen(js_name = typesOf)]
    pub fn types_of(&self, texts: &[u8], layout: &[u32]) -> Thrown<Vec<u8>> {
        Ok(border::pieces(texts, layout)?.iter().map(|piece| self.0.type_of(piece.text) as u8).collect())
    }

    /// Fails if the vault can take no new value.
    #[wasm_bindgen(js_name = checkRoom)]
    pub fn check_room(&self) -> Thrown<()> {
        self.0.vault().check_room(1).map_err(thrown)
    }

    /// Counts the changes to what is masked wherever it appears.
    pub fn generation(&self) -> u64 {
        self.0.recent().generation()
    }

    #[wasm_bindgen(js_name = cluesSince, unchecked_return_type = "string[][][] | null")]
    pub fn clues_since(&self, generation: u64) -> Thrown<JsValue> {
        to_js(&self.0.recent().clues(generation))
    }

    #[wasm_bindgen(js_name = learnDashedSpellings)]
    pub fn learn_dashed_spellings(&mut self, path: &str) -> Thrown<()> {
        self.0.learn_dashed_spellings(path).map_err(thrown)
    }

    /// A reply or a tool's output is restored as one that the host will store and send again.
    #[wasm_bindgen(unchecked_return_type = "[edits: PackedEdits, unresolved: string[]]")]
    pub fn restore(&mut self, texts: &[u8], layout: &[u32]) -> Thrown<Array> {
        let (mut edited, mut unresolved) = (Vec::new(), Vec::new());
        for piece in border::pieces(texts, layout)? {
            let restored = match piece.origin {
                Origin::Reply => self.0.restore_reply(piece.text),
                Origin::Result => self.0.restore_output(piece.text),
                _ => self.0.restore(piece.text),
            }
            .map_err(thrown)?;
            edited.push((piece.text, restored.edits));
            unresolved.extend(restored.unresolved);
        }
        Ok(Array::of2(&pack(edited), &to_js(&unresolved)?))
    }

    #[wasm_bindgen(js_name = noteFresh)]
    pub fn note_fresh(&mut self, texts: &[u8], layout: &[u32]) -> Thrown<()> {
        border::pieces(texts, layout)?.iter().for_each(|piece| self.0.note_fresh_text(piece.text));
        Ok(())
    }

    #[wasm_bindgen(js_name = noteReply)]
    pub fn note_reply(&mut self, text: &[u8]) -> Thrown<()> {
        self.0.note_model_text(border::text(text)?, None, &[]).map_err(thrown)
    }

    #[wasm_bindgen(js_name = decidedLength)]
    pub fn decided_length(&self, text: &[u8]) -> Thrown<usize> {
        let text = border::text(text)?;
        Ok(utf16_length(&text[..self.0.decided_length(text)]))
    }

    #[wasm_bindgen(js_name = takeNewlyMasked)]
    pub fn take_newly_masked(&mut self) -> Thrown<JsValue> {
        to_js(&self.0.take_newly_masked())
    }
}
