# `tablehost docs build` runs this once for each language. The tablehost plugin adds the generated
# pages, the navigation and the files in site/tablehost_site/theme.
site_name: Tablehost
site_dir: site/public
strict: true
# Pages link to files, so the site also reads straight from a disk.
use_directory_urls: false

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

# Web fonts, a repo_url or Mermaid would each make the pages call an outside host.
theme:
  name: material
  font: false
  logo: assets/tablehost.svg
  favicon: assets/tablehost.svg
  features:
    [content.code.copy, navigation.footer, navigation.indexes, navigation.tabs, search.highlight]
  palette:
    # Without this entry, Material keeps the scheme of a reader's first visit for ever.
    - { media: "(prefers-color-scheme)", primary: custom, accent: custom }
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: custom, accent: custom }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: custom, accent: custom }

extra_css: [assets/tablehost.css]

extra:
  generator: false
  # Makes room in the header for our partials/alternate.html.
  alternate: true

plugins:
  - tablehost
  - search:
      lang: en
      pipeline: [stopWordFilter]
      # At the usual 1000, one shared character in a title would outrank a whole phrase in the text.
      fields: { title: { boost: 3 } }
      # Chinese has no spaces, so each Han character is indexed as a word: see tablehost_site/search.py.
      separator: '[\s\-,.:;!?()\[\]"/\u2018-\u201d\u3000-\u303f\uff00-\uff20]+|(?=[\u4e00-\u9fff])|(?<=\u200b)|(?<=[\u4e00-\u9fff])(?=\w)'

markdown_extensions:
  - admonition
  - attr_list
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/name:markdown.extensions.toc.slugify_unicode
