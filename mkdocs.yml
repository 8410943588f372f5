site_name: trickrules
site_description: The rules of Japanese Napoleon, Taiwanese Napoleon and QK, with local rules as options
site_url: !ENV SITE_URL # the Pages workflow sets it
extra:
  has_referee: !ENV [WITH_REFEREE, false] # `make site` sets it
exclude_docs: |
  /_build/
hooks:
  - docs/_build/hooks.py
not_in_nav: |
  /reference/api/

theme:
  name: material
  font: false # web fonts would be fetched from another host
  icon:
    logo: material/cards-playing-outline
  features:
    - content.code.copy
    - navigation.sections
    - navigation.top
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: teal
      toggle:
        icon: material/weather-night
        name: Dark
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: teal
      toggle:
        icon: material/weather-sunny
        name: Light
extra_css:
  - assets/site.css
extra_javascript:
  - assets/search.js

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search:
      # Japanese and Chinese have no spaces, and the segmenters do not know the players' words. So
      # each such character is a term of its own, in the index and in a query alike. The theme puts
      # a * after some, which must not be split off: alone, it would match everything.
      lang: en
      separator: '[\s\-,:!=\[\]()"`/。、：（）「」？・]+|\.(?!\w)|(?=[\u3040-\u9fff])|(?<=[\u3040-\u9fff])(?!\*)'
      pipeline: []
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options: # a member without a docstring is internal, and is not shown
            docstring_section_style: list
            filters: ["!^_", "^__call__$"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false

nav:
  - Tutorial: index.md
  - はじめに: ja/index.md
  - 從這裡開始: zh-Hant/index.md
  - Rule book:
      - Japanese Napoleon: en/napoleon-jp.md
      - Taiwanese Napoleon: en/napoleon-tw.md
      - QK (Prime Daifugo): en/qk.md
      - ナポレオン（日本語）: ja/napoleon-jp.md
      - 素数大富豪（日本語）: ja/qk.md
      - 拿破崙（繁體中文）: zh-Hant/napoleon-tw.md
      - Disputes: disputes.md
      - Options and presets: options.md
      - Glossary: glossary.md
  - Guides:
      - Use the referee page: guides/referee.md
      - Build a game app: guides/game-app.md
      - Run an experiment: guides/experiments.md
      - Train an agent: guides/learning.md
      - Settle a dispute: guides/disputes.md
      - Could it have been won?: guides/analysis.md
      - Find QK plays: guides/qk-plays.md
      - Write your own rule: guides/own-rule.md
      - Run it in JavaScript: guides/javascript.md
  - Reference:
      - API: reference/api.md
      - Commands: reference/commands.md
      - Formats: reference/formats.md
      - JSON: reference/json.md
      - Benchmarks: benchmarks.md
      - Architecture: architecture.md
