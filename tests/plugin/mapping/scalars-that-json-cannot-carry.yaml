# Optional uses are hidden, also where only a nested input requires the scalar.
schema: |
  scalar Upload
  input Attachment { file: Upload!, caption: String }
  input Post { title: String!, cover: Upload, attachment: Attachment }
  type Query { ok: Boolean }
  type Mutation { publish(post: Post!, banner: Upload): ID! }
operations: |
  mutation publish($post: Post!, $banner: Upload) { publish(post: $post, banner: $banner) }
variables:
  accept:
    - post: { title: a }
  refuse:
    - { post: { title: a }, banner: b }
    - post: { title: a, cover: b }
    - post: { title: a, attachment: { file: b } }
    - post: { title: a, attachment: { caption: b } }
result:
  accept: [{ publish: "1" }]
