# The whole page in one question, for a model that is large enough. See task.yaml for entries.
name: senate-index
schema: schema.json
prompt: page-prompt.txt
extract:
  strategy: page
  max-tokens: 1500
  examples:
    - text: |
        Morvanec (Aristide), ministre des colonies. — Parle: discuss. d'un projet
        de loi sur les ports, p. 57, 61. — Son amendement, p. 203.
        Quillebeuf (Octave). — V. Octave Quillebeuf.
      data:
        listes_des_intervenants:
          - {nom: Morvanec (Aristide), references_pages: [57, 61, 203]}
          - {nom: Quillebeuf (Octave), references_pages: "<renvoi d'index>"}
compare:
  records: listes_des_intervenants
  fields:
    nom: {with: ratcliff, normalise: [trim, lowercase]}
    references_pages: {with: jaccard, scalars: ignore}
