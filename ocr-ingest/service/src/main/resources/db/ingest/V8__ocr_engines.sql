-- The engines by which Remblai had a page's scans read, as JSON; null for OCR that came as text.
alter table page add column ocr text collate "C";
create index on page (collection, ocr) where ocr is not null;
