# yaml-language-server: $schema=../../public/suite.schema.json
# A round trip with a sign-in and clean-up, to copy and adapt:
#   NOTES_PASSWORD=… assay suite notes.suite.yaml --iteration-data notes.csv
$type: Suite
name: Notes
version: "1"
environments:
  local:
    vars: { baseUrl: "http://localhost:8080/v1", title: Groceries, stars: 3 }
requirements:
  - id: sign-in
    kind: endpoint
    method: POST
    path: /login
    body: { user: ada, password: "{{env.NOTES_PASSWORD}}" }
    expect: { status: 200 }
    capture: { token: token }
  - id: create
    kind: endpoint
    method: POST
    path: /notes
    headers: &signed-in { Authorization: "Bearer {{token}}" }
    body: { title: "{{title}}", stars: "{{stars|number}}" }
    expect: { status: 201 }
    capture: { noteId: id }
  - id: read
    kind: endpoint
    method: GET
    path: /notes/{{noteId}}
    headers: *signed-in
    expect:
      contentTypeIncludes: json
      schema: { type: object, required: [id, title], properties: { stars: { type: integer } } }
      paths:
        - { path: id, equals: "{{noteId}}" }
        - { path: title, equals: "{{title}}" }
        - { path: stars, equals: "{{stars}}" }
  - id: update
    kind: endpoint
    method: PATCH
    path: /notes/{{noteId}}
    headers: *signed-in
    body: { done: true }
    expect: { paths: [{ path: done, equals: true }] }
  - id: delete
    kind: endpoint
    method: DELETE
    path: /notes/{{noteId}}
    headers: *signed-in
    cleanup: true
    expect: { status: 204 }
  - id: gone
    kind: endpoint
    method: GET
    path: /notes/{{noteId}}
    headers: *signed-in
    expect: { status: 404 }
