openapi: 3.0.3
info:
  title: onepart
  version: "1"
  description: |
    One right, priced row per good from an ERP catalog that holds goods as several records.

    Each operation's `x-access` says who may call it:

    | `x-access` | Who |
    | --- | --- |
    | `public` | Anyone, with no token |
    | `token` | Any valid token but a pipeline's |
    | `lookup` | A user whose token lists the connection, support staff with a live grant for it, or an admin |
    | `user` | A user whose token lists the connection, or an admin |
    | `pipeline` | A pipeline whose token lists the connection, or an admin |
    | `admin` | Admins |
    | `typesense` | Whoever Typesense accepts the key of. Served only with `typesense.proxy`, and also without `/typesense` |

    Every error is an RFC 9457 problem document, but Typesense's routes keep Typesense's shape. A request body
    holds 1 MiB at most, a multi-search's 4 MiB, and a catalog 128 MiB.
security:
  - bearer: []
tags:
  - name: parts
  - name: customers
  - name: pipeline
  - name: support
  - name: admin
  - name: typesense
  - name: public

paths:
  /api/erp/parts:
    get:
      operationId: searchParts
      tags: [parts]
      x-access: lookup
      summary: Search a connection's goods
      parameters:
        - $ref: "#/components/parameters/connectionId"
        - name: q
          in: query
          description: A SKU, a barcode, a scan or words. Empty lists the catalog.
          schema: {type: string, maxLength: 512}
        - name: limit
          in: query
          schema: {type: integer, minimum: 1, maximum: 100, default: 20}
        - name: page
          in: query
          description: "`page` times `limit` is 10,000 at most."
          schema: {type: integer, minimum: 1, default: 1}
        - name: customerId
          in: query
          description: Puts first the good that this customer knows by the query.
          schema: {type: string, maxLength: 128}
        - name: explain
          in: query
          description: Adds the readings tried, the stored records and each decision.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/mode"
      responses:
        "200":
          description: One page of goods
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Answer"}
        default: {$ref: "#/components/responses/Problem"}

  /api/erp/parts/{id}:
    get:
      operationId: getPart
      tags: [parts]
      x-access: lookup
      summary: Get one good, with the records behind it
      parameters:
        - name: id
          in: path
          required: true
          description: An ERP id, percent-encoded. The id of an absorbed record gives its good.
          schema: {type: string, maxLength: 512}
        - $ref: "#/components/parameters/connectionId"
        - name: source
          in: query
          description: Needed where ids repeat across sources.
          schema: {type: string}
        - $ref: "#/components/parameters/mode"
      responses:
        "200":
          description: The good
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Part"}
        default: {$ref: "#/components/responses/Problem"}

  /api/erp/parts/match:
    post:
      operationId: matchOrder
      tags: [parts]
      x-access: lookup
      summary: Bind the lines of a purchase order to goods
      description: |
        Takes 1,000 lines at most. A line that cannot be read is answered `unmatched` with the warning
        `invalid_line`, and the others are still looked up.
      parameters:
        - name: connectionId
          in: query
          description: Needed unless the JSON body or the form has it.
          schema: {type: string}
        - name: customerId
          in: query
          description: The customer who sent the order. The JSON body or the form may have it instead.
          schema: {type: string, maxLength: 128}
        - name: recheck
          in: query
          description: Keeps an order that was sent before out of the metrics and the missed searches.
          schema: {type: boolean, default: false}
        - $ref: "#/components/parameters/mode"
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/sheet"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/map"
        - $ref: "#/components/parameters/decimal"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [lines]
              properties:
                connectionId: {type: string}
                customerId: {type: string}
                lines:
                  type: array
                  maxItems: 1000
                  items: {$ref: "#/components/schemas/OrderLine"}
          application/x-ndjson:
            schema: {type: string, description: One order line a row}
          text/csv:
            schema: {type: string, description: A header row and then one order line a row}
          text/tab-separated-values:
            schema: {type: string}
          text/plain:
            schema: {type: string, description: "An email, a printed order, or pasted cells"}
          application/edi-x12:
            schema: {type: string, description: An X12 850}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema: {type: string, format: binary}
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                connectionId: {type: string}
                customerId: {type: string}
                file: {type: string, format: binary, description: "CSV, TSV, XLSX, JSON Lines, text or X12"}
                picks:
                  type: string
                  description: A JSON object that gives a `Pick` for some lines, each under its index in `results`, from 0.
                  example: '{"2": {"partId": "775252"}}'
      responses:
        "200":
          description: One result for each line, in order
          content:
            application/json:
              schema:
                type: object
                required: [results]
                additionalProperties: false
                properties:
                  results: {type: array, items: {$ref: "#/components/schemas/LineResult"}}
                  skipped:
                    type: array
                    description: For a file or text, what was not read as a line.
                    items: {$ref: "#/components/schemas/Skipped"}
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}

  /api/erp/customers:
    get:
      operationId: listCustomers
      tags: [customers]
      x-access: lookup
      summary: List the customers that have entries, by id
      parameters:
        - $ref: "#/components/parameters/connectionId"
        - {name: q, in: query, description: "Plain text that the id must hold, in any case.", schema: {type: string}}
        - $ref: "#/components/parameters/pageLimit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: One page of customers
          content:
            application/json:
              schema:
                type: object
                required: [customers, next]
                additionalProperties: false
                properties:
                  customers:
                    type: array
                    items:
                      type: object
                      required: [id, entries]
                      additionalProperties: false
                      properties:
                        id: {type: string}
                        entries: {type: integer, minimum: 1}
                  next: {type: string, nullable: true, description: "The next page's `cursor`, or null on the last"}
        default: {$ref: "#/components/responses/Problem"}

  /api/erp/customers/{customerId}/parts:
    parameters:
      - name: customerId
        in: path
        required: true
        description: Percent-encoded, and compared exactly.
        schema: {type: string, minLength: 1, maxLength: 128}
    get:
      operationId: listCustomerParts
      tags: [customers]
      x-access: lookup
      summary: List a customer's entries, by number and then by wording
      description: The CSV holds all of them, whatever `q` and `limit` are, and can be sent back as it is.
      parameters:
        - $ref: "#/components/parameters/connectionId"
        - {name: q, in: query, description: "Plain text that the number, the wording or the part's id must hold, in any case.", schema: {type: string}}
        - {name: customerSku, in: query, description: Lists only the entry with this number., schema: {type: string}}
        - {name: name, in: query, description: Lists only the entry with this wording and no number., schema: {type: string}}
        - $ref: "#/components/parameters/pageLimit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/format"
      responses:
        "200":
          description: One page of entries
          content:
            application/json:
              schema:
                type: object
                required: [parts, next]
                additionalProperties: false
                properties:
                  parts: {type: array, items: {$ref: "#/components/schemas/CustomerPart"}}
                  next: {type: string, nullable: true, description: "The next page's `cursor`, or null on the last"}
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: saveCustomerParts
      tags: [customers]
      x-access: user
      summary: Add or replace entries, all or none
      description: |
        Takes 10,000 entries at most. An entry replaces the one with its `customerSku` or, if it has none,
        its `name`. The customer's other entries stay. A bad entry is a 400 that names its index or line.
      parameters:
        - {name: connectionId, in: query, description: Needed unless the JSON body or the form has it., schema: {type: string}}
        - $ref: "#/components/parameters/sheet"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/map"
        - $ref: "#/components/parameters/decimal"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [parts]
              properties:
                connectionId: {type: string}
                customerId: {type: string, description: "If given, it must be the path's"}
                parts: {type: array, maxItems: 10000, items: {$ref: "#/components/schemas/CustomerPart"}}
          application/x-ndjson:
            schema: {type: string, description: One entry a row}
          text/csv:
            schema: {type: string, description: "Columns: customer_sku or name, part_id or part_sku, and optionally source, unit, factor and price"}
          text/tab-separated-values:
            schema: {type: string}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema: {type: string, format: binary}
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                connectionId: {type: string}
                file: {type: string, format: binary, description: "CSV, TSV, XLSX or JSON Lines"}
      responses:
        "200":
          description: The entries are stored
          content:
            application/json:
              schema:
                type: object
                required: [saved]
                additionalProperties: false
                properties:
                  saved: {type: integer, description: How many different entries were sent}
                  notes: {type: array, items: {type: string}, description: "The columns and lines of a file that were not read, if any"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: forgetCustomerParts
      tags: [customers]
      x-access: user
      summary: Forget some of a customer's entries, or all
      description: |
        A request that names no entry forgets all. An empty or unknown parameter is therefore refused.
      parameters:
        - {name: connectionId, in: query, description: Needed unless the body has it., schema: {type: string}}
        - {name: customerSku, in: query, description: Forgets the entry with this number., schema: {type: string, minLength: 1}}
        - {name: name, in: query, description: Forgets the entry with this wording and no number., schema: {type: string, minLength: 1}}
        - {name: all, in: query, description: Says outright that all are meant., schema: {type: boolean, enum: [true]}}
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                connectionId: {type: string}
                customerId: {type: string, description: "If given, it must be the path's"}
                parts:
                  type: array
                  maxItems: 10000
                  description: An empty list forgets nothing.
                  items:
                    type: object
                    properties:
                      customerSku: {type: string}
                      name: {type: string}
      responses:
        "200":
          description: The entries are gone
          content:
            application/json:
              schema:
                type: object
                required: [forgotten]
                additionalProperties: false
                properties:
                  forgotten: {type: integer, description: How many there were}
        default: {$ref: "#/components/responses/Problem"}

  /api/erp/changes:
    post:
      operationId: reportChanges
      tags: [pipeline]
      x-access: pipeline
      summary: Tell every replica which documents were inserted, updated or deleted
      description: Call it after the engine has taken the writes. Repeating a report does no harm.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [connectionId]
              additionalProperties: false
              properties:
                connectionId: {type: string}
                ids:
                  type: array
                  nullable: true
                  maxItems: 10000
                  description: |
                    The engine's document ids, which need not be the ERP's. Absent or null means all, as a
                    refresh does. An empty list changes nothing.
                  items:
                    oneOf:
                      - {type: string, minLength: 1}
                      - {type: integer, description: Stands for its digits. It may not have an exponent.}
      responses:
        "204": {description: The report is stored}
        default: {$ref: "#/components/responses/Problem"}

  /api/me:
    get:
      operationId: getCaller
      tags: [support]
      x-access: token
      summary: Who the token names, and what it can reach
      responses:
        "200":
          description: The caller
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Me"}
        default: {$ref: "#/components/responses/Problem"}

  /api/support/grants:
    get:
      operationId: listGrants
      tags: [support]
      x-access: admin
      summary: List grants, newest first
      parameters:
        - {name: subject, in: query, schema: {type: string}}
        - {name: connectionId, in: query, schema: {type: string}}
        - name: all
          in: query
          description: Also lists the grants that have expired or were revoked.
          schema: {type: boolean, default: false}
      responses:
        "200":
          description: The grants
          content:
            application/json:
              schema:
                type: object
                required: [grants]
                additionalProperties: false
                properties:
                  grants: {type: array, items: {$ref: "#/components/schemas/Grant"}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createGrant
      tags: [support]
      x-access: admin
      summary: Let one member of support look up parts in one connection
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [subject, connectionId, reason, ttlSeconds]
              additionalProperties: false
              properties:
                subject: {type: string}
                connectionId: {type: string}
                reason: {type: string}
                ttlSeconds: {type: integer, minimum: 1, maximum: 28800}
      responses:
        "201":
          description: The grant
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/support/grants/{grantId}:
    delete:
      operationId: revokeGrant
      tags: [support]
      x-access: admin
      summary: Revoke a grant, on every replica at once
      description: The subject's live grants for that connection that overlap it end too, each with its own log entry.
      parameters:
        - {name: grantId, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: Revoked}
        default: {$ref: "#/components/responses/Problem"}

  /api/support/grants/{grantId}/extend:
    post:
      operationId: extendGrant
      tags: [support]
      x-access: admin
      summary: Move a live grant's end
      description: A grant lasts at most 8 hours from its start. One that has expired or was revoked gets 409.
      parameters:
        - {name: grantId, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [reason, seconds]
              additionalProperties: false
              properties:
                reason: {type: string, description: It is logged. The grant keeps its own reason.}
                seconds: {type: integer, minimum: 1, maximum: 28800, description: Added to the grant's end}
      responses:
        "200":
          description: The grant
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Grant"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/access-log:
    get:
      operationId: readAccessLog
      tags: [admin]
      x-access: admin
      summary: Read the access log, newest first
      description: As CSV it holds every entry that passes the filters, unpaged.
      parameters:
        - {name: connectionId, in: query, schema: {type: string}}
        - {name: subject, in: query, schema: {type: string}}
        - {name: action, in: query, schema: {type: string}}
        - name: grantId
          in: query
          description: A grant's id, or its last 8 or more characters.
          schema: {type: string}
        - {name: from, in: query, description: The first day, schema: {type: string, format: date}}
        - {name: to, in: query, description: "The last day, which is included", schema: {type: string, format: date}}
        - name: timeZone
          in: query
          description: The IANA name of the zone whose days `from` and `to` are.
          schema: {type: string, default: UTC, example: America/Chicago}
        - {name: since, in: query, schema: {type: string, format: date-time}}
        - {name: until, in: query, schema: {type: string, format: date-time}}
        - name: cursor
          in: query
          description: The `next` of the page before.
          schema: {type: string}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
        - $ref: "#/components/parameters/format"
      responses:
        "200":
          description: One page of entries
          content:
            application/json:
              schema:
                type: object
                required: [entries, next]
                additionalProperties: false
                properties:
                  entries: {type: array, items: {$ref: "#/components/schemas/LogEntry"}}
                  next: {type: string, nullable: true, description: Null on the last page}
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/kill-switch:
    get:
      operationId: getKillSwitch
      tags: [admin]
      x-access: admin
      summary: Whether the merge is switched off for every connection
      responses:
        "200": {$ref: "#/components/responses/KillSwitch"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: setKillSwitch
      tags: [admin]
      x-access: admin
      summary: Switch the merge off for every connection, or hand it back to their flags
      description: A release answers 412 if any connection or flag has changed since its `confirmation` was read. Engaging ignores that.
      parameters:
        - $ref: "#/components/parameters/confirmation"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [engaged]
              additionalProperties: false
              properties:
                engaged: {type: boolean}
                reason: {type: string}
      responses:
        "200": {$ref: "#/components/responses/KillSwitch"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections:
    get:
      operationId: listConnections
      tags: [admin]
      x-access: admin
      summary: List the connections, each with its mode and the health of its view
      description: It is answered from memory, and loads no view.
      responses:
        "200":
          description: The connections, by id
          content:
            application/json:
              schema:
                type: object
                required: [connections]
                additionalProperties: false
                properties:
                  connections: {type: array, items: {$ref: "#/components/schemas/Connection"}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createConnection
      tags: [admin]
      x-access: admin
      summary: Add a connection
      parameters:
        - $ref: "#/components/parameters/modeReason"
        - $ref: "#/components/parameters/confirmation"
      requestBody: {$ref: "#/components/requestBodies/Settings"}
      responses:
        "201": {$ref: "#/components/responses/Connection"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: getConnection
      tags: [admin]
      x-access: admin
      summary: Get a connection
      responses:
        "200": {$ref: "#/components/responses/Connection"}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: changeConnection
      tags: [admin]
      x-access: admin
      summary: Replace a connection's settings
      description: Send back the `settings` that were read, changed. This is how a synonym is added.
      parameters:
        - name: If-Match
          in: header
          description: >-
            The `ETag` that came with the settings. If they have changed since, the answer is 412 and nothing is stored. It may
            be a list or `*`, and a tag that a proxy made weak or gave a suffix such as `-gzip` still counts. Without it, the last write wins.
          schema: {type: string}
        - $ref: "#/components/parameters/modeReason"
        - $ref: "#/components/parameters/confirmation"
      requestBody: {$ref: "#/components/requestBodies/Settings"}
      responses:
        "200": {$ref: "#/components/responses/Connection"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/merge:
    parameters:
      - $ref: "#/components/parameters/connection"
    put:
      operationId: setMergeMode
      tags: [admin]
      x-access: admin
      summary: Set the merge mode
      description: Takes effect on every replica within a second. Answers 409 while a flag provider decides.
      parameters:
        - $ref: "#/components/parameters/confirmation"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [mode]
              additionalProperties: false
              properties:
                mode: {$ref: "#/components/schemas/Mode"}
                reason: {type: string}
      responses:
        "200": {$ref: "#/components/responses/Connection"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: clearMergeMode
      tags: [admin]
      x-access: admin
      summary: Hand the merge mode back to the connection's settings
      parameters:
        - $ref: "#/components/parameters/modeReason"
        - $ref: "#/components/parameters/confirmation"
      responses:
        "200": {$ref: "#/components/responses/Connection"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/merge/preview:
    parameters:
      - $ref: "#/components/parameters/connection"
    post:
      operationId: previewMergeMode
      tags: [admin]
      x-access: admin
      summary: Say what a change would do to the connection's own mode
      description: It stores nothing, and refuses what the change itself would refuse.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              description: One of setting the mode, clearing it, replacing the settings, and adding the connection.
              minProperties: 1
              maxProperties: 1
              additionalProperties: false
              properties:
                mode: {$ref: "#/components/schemas/Mode"}
                clear: {type: boolean, enum: [true]}
                settings: {$ref: "#/components/schemas/Settings"}
                create: {$ref: "#/components/schemas/Settings"}
      responses:
        "200":
          description: The effect
          content:
            application/json:
              schema:
                type: object
                required: [to, decidedBy, killSwitch, confirmation]
                additionalProperties: false
                properties:
                  from: {allOf: [$ref: "#/components/schemas/Mode"], description: Absent for a new connection}
                  to: {$ref: "#/components/schemas/Mode"}
                  decidedBy: {type: string, enum: [provider, runtime, config, type], description: What would decide the mode}
                  killSwitch: {type: boolean, description: The merge stays off until the kill switch is released}
                  confirmation: {type: string, description: To send with the change}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/merge/history:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: getMergeHistory
      tags: [admin]
      x-access: admin
      summary: List the changes of the merge mode, newest first
      responses:
        "200":
          description: The changes
          content:
            application/json:
              schema:
                type: object
                required: [history]
                additionalProperties: false
                properties:
                  history: {type: array, items: {$ref: "#/components/schemas/FlagChange"}}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/shadow:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: getShadow
      tags: [admin]
      x-access: admin
      summary: What the merge would have done while the mode was shadow
      responses:
        "200":
          description: Counts over all replicas, and recent samples
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Shadow"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: resetShadow
      tags: [admin]
      x-access: admin
      summary: Start the shadow counts afresh
      responses:
        "204": {description: Reset}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/refresh:
    parameters:
      - $ref: "#/components/parameters/connection"
    post:
      operationId: refreshConnection
      tags: [pipeline]
      x-access: pipeline
      summary: Tell every replica that any document of the catalog may have changed
      responses:
        "204": {description: The catalog will be scanned again}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/audit:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: auditConnection
      tags: [admin]
      x-access: admin
      summary: Count the catalog before and after the merge, and list what needs a person
      parameters:
        - name: limit
          in: query
          description: The most findings of each code to answer as JSON. `summary` still counts them all.
          schema: {type: integer, minimum: 0}
        - $ref: "#/components/parameters/format"
      responses:
        "200":
          description: The audit. As CSV, its findings
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Audit"}
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/suggestions:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: listSuggestions
      tags: [admin]
      x-access: admin
      summary: For each twin that the merge left, the likeliest anchors
      description: |
        Page 1 reads the catalog. For five minutes the later pages continue that reading, so that links made
        meanwhile do not shift them. As CSV it is the whole list, as a sheet to review.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/pageLimit"
        - name: top
          in: query
          description: The most candidates for one twin.
          schema: {type: integer, minimum: 1, maximum: 50, default: 3}
      responses:
        "200":
          description: One page of suggestions, the surest first
          content:
            application/json:
              schema:
                type: object
                required: [suggestions, sure, page, limit, total, hasMore]
                additionalProperties: false
                properties:
                  suggestions: {type: array, items: {$ref: "#/components/schemas/Suggestion"}}
                  sure: {type: integer, description: "How many of all the suggestions are sure"}
                  page: {type: integer}
                  limit: {type: integer}
                  total: {type: integer}
                  hasMore: {type: boolean}
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/duplicates:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: listDuplicates
      tags: [admin]
      x-access: admin
      summary: List the goods that seem to be under several SKUs
      description: Its pages and its sheet are like those of the suggestions.
      parameters:
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/page"
        - $ref: "#/components/parameters/pageLimit"
      responses:
        "200":
          description: One page of duplicates
          content:
            application/json:
              schema:
                type: object
                required: [duplicates, page, limit, total, hasMore]
                additionalProperties: false
                properties:
                  duplicates: {type: array, items: {$ref: "#/components/schemas/Duplicate"}}
                  page: {type: integer}
                  limit: {type: integer}
                  total: {type: integer}
                  hasMore: {type: boolean}
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/links:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: listLinks
      tags: [admin]
      x-access: admin
      summary: List the links, newest first
      parameters:
        - {name: q, in: query, description: "Words to find in the records' names, SKUs and ids, the reason or the author.", schema: {type: string}}
        - {name: batch, in: query, schema: {type: string}}
        - $ref: "#/components/parameters/page"
        - {name: limit, in: query, description: Without it the one page has all., schema: {type: integer, minimum: 1, maximum: 1000}}
      responses:
        "200":
          description: The links
          content:
            application/json:
              schema:
                type: object
                required: [links, total, hasMore]
                additionalProperties: false
                properties:
                  links: {type: array, items: {$ref: "#/components/schemas/Link"}}
                  total: {type: integer}
                  hasMore: {type: boolean}
                  recordsUnavailable: {type: boolean, description: "The engine failed, so no link has its records"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteBatch
      tags: [admin]
      x-access: admin
      summary: Remove the links of one batch
      parameters:
        - {name: batch, in: query, required: true, schema: {type: string}}
      responses:
        "200":
          description: What was removed
          content:
            application/json:
              schema:
                type: object
                required: [removed, folded]
                additionalProperties: false
                properties:
                  removed: {type: integer}
                  folded: {type: integer, description: "How many of them a reconcile has stored as one record, which only its undo parts"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createLink
      tags: [admin]
      x-access: admin
      summary: Say that two records are the same good, or different ones
      description: Answers 409, with the `links` in the way, if it contradicts them or would join two SKUs through a third record.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/LinkRequest"}
      responses:
        "201":
          description: The link
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Link"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/links/bulk:
    parameters:
      - $ref: "#/components/parameters/connection"
    post:
      operationId: createLinks
      tags: [admin]
      x-access: admin
      summary: Add the links of a reviewed file, all or none
      description: Takes a sheet of suggestions or duplicates, once its `decision` column is filled in. It may have 32 MiB.
      parameters:
        - $ref: "#/components/parameters/sheet"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/map"
      requestBody:
        required: true
        content:
          text/csv:
            schema: {type: string, description: "Columns: kind, first, second and optionally reason"}
          application/json:
            schema:
              type: object
              required: [links]
              properties:
                links: {type: array, items: {$ref: "#/components/schemas/LinkRequest"}}
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: {type: string, format: binary}
      responses:
        "201":
          description: The link of each row, in order
          content:
            application/json:
              schema:
                type: object
                required: [links, created, batch]
                additionalProperties: false
                properties:
                  links: {type: array, items: {$ref: "#/components/schemas/Link"}}
                  created: {type: integer, description: How many of them are new}
                  batch: {type: string, description: "The batch of the new ones, or empty"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/links/accept-sure:
    parameters:
      - $ref: "#/components/parameters/connection"
    post:
      operationId: acceptSure
      tags: [admin]
      x-access: admin
      summary: Link each suggestion that is sure now, as one batch
      responses:
        "200":
          description: The batch
          content:
            application/json:
              schema:
                type: object
                required: [batch, added, skipped]
                additionalProperties: false
                properties:
                  batch: {type: string, description: Empty if nothing was added}
                  added: {type: integer}
                  skipped: {type: integer, description: Those that someone decided meanwhile}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/links/{linkId}:
    parameters:
      - $ref: "#/components/parameters/connection"
    delete:
      operationId: deleteLink
      tags: [admin]
      x-access: admin
      summary: Remove a link
      parameters:
        - {name: linkId, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: Removed}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/pointers:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: listPointers
      tags: [admin]
      x-access: admin
      summary: List the pointers, newest first
      parameters:
        - {name: q, in: query, description: "Words to find in the text, the good, the reason or the author.", schema: {type: string}}
      responses:
        "200":
          description: The pointers
          content:
            application/json:
              schema:
                type: object
                required: [pointers]
                additionalProperties: false
                properties:
                  pointers: {type: array, items: {$ref: "#/components/schemas/Pointer"}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: createPointer
      tags: [admin]
      x-access: admin
      summary: Make an old code or a phrase find a good
      description: Answers 409 if the text already points to another good, or is another good's code.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text, partId]
              additionalProperties: false
              properties:
                text: {type: string}
                partId: {type: string, description: The id of any record of the good}
                source: {type: string}
                reason: {type: string}
      responses:
        "201":
          description: The pointer, or the equal one that was there
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pointer"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/pointers/{pointerId}:
    parameters:
      - $ref: "#/components/parameters/connection"
    delete:
      operationId: deletePointer
      tags: [admin]
      x-access: admin
      summary: Remove a pointer
      parameters:
        - {name: pointerId, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: Removed}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/misses:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: listMisses
      tags: [admin]
      x-access: admin
      summary: List the queries that found nothing, the most frequent first
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: The queries
          content:
            application/json:
              schema:
                type: object
                required: [misses]
                additionalProperties: false
                properties:
                  misses: {type: array, items: {$ref: "#/components/schemas/Miss"}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: dismissMiss
      tags: [admin]
      x-access: admin
      summary: Take a query off the list, until it misses again
      parameters:
        - {name: q, in: query, required: true, schema: {type: string}}
      responses:
        "204": {description: Dismissed}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/import:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: getImportTarget
      tags: [admin]
      x-access: admin
      summary: Say what an import would write to
      responses:
        "200":
          description: The target, and what a form may offer
          content:
            application/json:
              schema:
                type: object
                required: [isEmpty, collection, systems, maxBytes]
                additionalProperties: false
                properties:
                  isEmpty: {type: boolean, description: The engine lists no record of the connection}
                  collection: {type: string, nullable: true, description: "The Typesense collection, or null on the embedded engine"}
                  maxBytes: {type: integer, description: The largest file that is taken}
                  systems:
                    type: array
                    description: The systems whose exports are known
                    items:
                      type: object
                      required: [id, name]
                      additionalProperties: false
                      properties:
                        id: {type: string}
                        name: {type: string}
        default: {$ref: "#/components/responses/Problem"}
    post:
      operationId: runImport
      tags: [admin]
      x-access: admin
      summary: Import a catalog file
      description: >-
        The import stops if the caller hangs up, the server stops or 30 minutes pass. What it has written stays, and the same
        request finishes it.
      parameters:
        - $ref: "#/components/parameters/catalogMap"
        - $ref: "#/components/parameters/set"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/sheet"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/decimal"
        - $ref: "#/components/parameters/catalogSource"
        - $ref: "#/components/parameters/mapping"
        - $ref: "#/components/parameters/skipBad"
        - $ref: "#/components/parameters/full"
        - $ref: "#/components/parameters/force"
        - $ref: "#/components/parameters/maxDeleted"
      requestBody: {$ref: "#/components/requestBodies/Catalog"}
      responses:
        "200": {$ref: "#/components/responses/ImportLines"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/import/dry-run:
    parameters:
      - $ref: "#/components/parameters/connection"
    post:
      operationId: dryRunImport
      tags: [admin]
      x-access: admin
      summary: Report what an import would change, and write nothing
      parameters:
        - $ref: "#/components/parameters/catalogMap"
        - $ref: "#/components/parameters/set"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/sheet"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/decimal"
        - $ref: "#/components/parameters/catalogSource"
        - $ref: "#/components/parameters/mapping"
        - $ref: "#/components/parameters/skipBad"
        - $ref: "#/components/parameters/full"
        - $ref: "#/components/parameters/force"
        - $ref: "#/components/parameters/maxDeleted"
      requestBody: {$ref: "#/components/requestBodies/Catalog"}
      responses:
        "200": {$ref: "#/components/responses/ImportLines"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/import/preview:
    parameters:
      - $ref: "#/components/parameters/connection"
    post:
      operationId: previewImport
      tags: [admin]
      x-access: admin
      summary: Show how a catalog file is read, over its first rows
      parameters:
        - $ref: "#/components/parameters/catalogMap"
        - $ref: "#/components/parameters/set"
        - $ref: "#/components/parameters/system"
        - $ref: "#/components/parameters/sheet"
        - $ref: "#/components/parameters/encoding"
        - $ref: "#/components/parameters/decimal"
        - $ref: "#/components/parameters/catalogSource"
        - $ref: "#/components/parameters/mapping"
        - name: useSaved
          in: query
          description: Reads the file under the mapping that was saved for its header, unless it is in doubt which is meant.
          schema: {type: boolean}
      requestBody: {$ref: "#/components/requestBodies/Catalog"}
      responses:
        "200":
          description: As much as could be read. A file that cannot be imported so has a `fault`
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ImportPreview"}
        default: {$ref: "#/components/responses/Problem"}

  /api/admin/connections/{id}/mappings:
    parameters:
      - $ref: "#/components/parameters/connection"
    get:
      operationId: listMappings
      tags: [admin]
      x-access: admin
      summary: List the connection's saved mappings
      responses:
        "200":
          description: The mappings
          content:
            application/json:
              schema:
                type: object
                required: [mappings]
                additionalProperties: false
                properties:
                  mappings: {type: array, items: {$ref: "#/components/schemas/Mapping"}}
        default: {$ref: "#/components/responses/Problem"}
    put:
      operationId: saveMapping
      tags: [admin]
      x-access: admin
      summary: Save a mapping, in place of any with its name
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Mapping"}
      responses:
        "204": {description: Saved}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      operationId: deleteMapping
      tags: [admin]
      x-access: admin
      summary: Delete a saved mapping
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}}
      responses:
        "204": {description: Deleted}
        default: {$ref: "#/components/responses/Problem"}

  /typesense/collections/{name}/documents/search:
    get:
      operationId: typesenseSearch
      tags: [typesense]
      x-access: typesense
      security: [{typesenseKey: []}]
      summary: Typesense's search, with one hit per good
      description: It takes all of Typesense's search parameters.
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: Typesense's result
          content:
            application/json:
              schema: {$ref: "#/components/schemas/TypesenseResult"}
        default: {$ref: "#/components/responses/TypesenseError"}
  /typesense/multi_search:
    post:
      operationId: typesenseMultiSearch
      tags: [typesense]
      x-access: typesense
      security: [{typesenseKey: []}]
      summary: Typesense's multi-search, with one hit per good
      requestBody:
        content:
          "*/*":
            schema: {type: object}
      responses:
        "200":
          description: Typesense's results, or for a union one result
          content:
            application/json:
              schema:
                type: object
                properties:
                  results: {type: array, items: {$ref: "#/components/schemas/TypesenseResult"}}
        default: {$ref: "#/components/responses/TypesenseError"}
  /typesense/health:
    get:
      operationId: typesenseHealth
      tags: [typesense]
      x-access: typesense
      security: []
      summary: Typesense's health
      responses:
        "200": {description: A node is ready}
        default: {$ref: "#/components/responses/TypesenseError"}

  /healthz:
    get:
      operationId: getHealth
      tags: [public]
      x-access: public
      security: []
      summary: Whether the process is running
      responses:
        "200": {$ref: "#/components/responses/Status"}
  /readyz:
    get:
      operationId: getReadiness
      tags: [public]
      x-access: public
      security: []
      summary: Whether the engine answers
      responses:
        "200": {$ref: "#/components/responses/Status"}
        default: {$ref: "#/components/responses/Problem"}
  /openapi.yaml:
    get:
      operationId: getSpecification
      tags: [public]
      x-access: public
      security: []
      summary: This document
      responses:
        "200":
          description: This document
          content:
            application/yaml: {}
  /:
    get:
      operationId: getConsole
      tags: [public]
      x-access: public
      security: []
      summary: The console
      responses:
        "200":
          description: The page
          content:
            text/html: {}
  /parts-search.js:
    get:
      operationId: getModal
      tags: [public]
      x-access: public
      security: []
      summary: The parts-search web component
      responses:
        "200":
          description: The script
          content:
            text/javascript: {}
  /assets/{path}:
    get:
      operationId: getAsset
      tags: [public]
      x-access: public
      security: []
      summary: A file of the console
      parameters:
        - {name: path, in: path, required: true, schema: {type: string}}
      responses:
        "200": {description: The file}
        "404": {description: No such file}

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: Claims `sub`, `exp`, `role` (user, support, admin or pipeline) and `connections`, unless `auth.claims` or `auth.roles` names others.
    typesenseKey:
      type: apiKey
      in: header
      name: X-Typesense-Api-Key
      description: The caller's own key. It may also be the parameter `x-typesense-api-key`.

  parameters:
    connectionId: {name: connectionId, in: query, required: true, schema: {type: string}}
    connection: {name: id, in: path, required: true, description: The connection's id., schema: {type: string}}
    modeReason: {name: reason, in: query, description: "Why, for the history, if the mode changes.", schema: {type: string, maxLength: 1000}}
    confirmation:
      name: confirmation
      in: query
      description: >-
        The `confirmation` of the change's preview, or of the kill switch. If the change would now do something else, the
        answer is 412 and nothing is stored.
      schema: {type: string}
    mode:
      name: mode
      in: query
      description: Admins only. Previews the answer with the merge on or off.
      schema: {type: string, enum: ["on", "off"]}
    format:
      name: format
      in: query
      description: "`csv` answers a file to download, as `Accept: text/csv` does."
      schema: {type: string, enum: [json, csv]}
    page: {name: page, in: query, schema: {type: integer, minimum: 1, default: 1}}
    pageLimit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    cursor: {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
    sheet: {name: sheet, in: query, description: The sheet of a workbook., schema: {type: string}}
    encoding:
      name: encoding
      in: query
      description: The encoding of a text file that is not Unicode, such as `windows-1252`.
      schema: {type: string}
    map:
      name: map
      in: query
      description: "`FIELD=COLUMN`, for a column whose name is not recognised. May be repeated."
      schema: {type: array, items: {type: string}}
    decimal:
      name: decimal
      in: query
      description: The file's decimal mark, where a number such as 1,800 could be read either way.
      schema: {type: string, enum: [point, comma]}
    catalogMap:
      name: map
      in: query
      description: "`FIELD=COLUMN`, `FIELD=` for none, or a template such as `pack={Pack}/{Volume} ml`. May be repeated."
      schema: {type: array, items: {type: string}}
    set:
      name: set
      in: query
      description: "`FIELD=VALUE`, the same for every row. May be repeated."
      schema: {type: array, items: {type: string}}
    system:
      name: system
      in: query
      description: The id of the system that exported the file, or `none` for plain columns. Without it, the system is recognised.
      schema: {type: string}
    catalogSource: {name: source, in: query, description: The source of the rows that name none., schema: {type: string}}
    mapping: {name: mapping, in: query, description: A saved mapping's name. The other parameters overrule it., schema: {type: string}}
    skipBad: {name: skipBad, in: query, description: Imports the good rows of a file that has bad ones., schema: {type: boolean}}
    full:
      name: full
      in: query
      description: The file is a whole snapshot of its sources, so the records that it lacks are flagged as deleted.
      schema: {type: boolean}
    force:
      name: force
      in: query
      description: With `full`, goes ahead even if over half of the records would be deleted.
      schema: {type: boolean}
    maxDeleted:
      name: maxDeleted
      in: query
      description: With `full`, refuses to delete more records than this, such as the count of a dry run.
      schema: {type: integer, minimum: 0}

  requestBodies:
    Catalog:
      required: true
      description: CSV, TSV, XLSX, JSON or JSON Lines of up to 128 MiB. A form's other fields count as parameters.
      content:
        "*/*":
          schema: {type: string, format: binary}
        multipart/form-data:
          schema:
            type: object
            required: [file]
            properties:
              file: {type: string, format: binary}
    Settings:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Settings"}

  responses:
    ImportLines:
      description: >-
        JSON lines, each an `ImportLine`. The status is sent before the work begins, so the last line gives the outcome.
        An answer that ends in neither a report nor a problem was cut off.
      content:
        application/x-ndjson:
          schema: {type: array, items: {$ref: "#/components/schemas/ImportLine"}}
    TypesenseError:
      description: Typesense's own error, or one of onepart's in its shape
      content:
        application/json:
          schema:
            type: object
            properties:
              message: {type: string}
    Problem:
      description: |
        400 a bad parameter, 401 a bad or missing token, 403 a route or connection out of the caller's reach,
        404, 409 a contradiction, 408 and 413 the body, 429 too many requests, 500 a fault in onepart, 503 or 504
        a failed or slow engine or store.
      headers:
        Retry-After:
          description: Seconds to wait, with 429, 503 and 504.
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Status:
      description: All is well
      content:
        application/json:
          schema:
            type: object
            required: [status]
            additionalProperties: false
            properties:
              status: {type: string, enum: [ok]}
    Connection:
      description: The connection
      headers:
        ETag:
          required: true
          description: Names the settings, for `If-Match`. It is the same on every replica, and does not change with the mode or the view.
          schema: {type: string}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Connection"}
    KillSwitch:
      description: The kill switch
      content:
        application/json:
          schema:
            type: object
            required: [engaged, configured, confirmation, history]
            additionalProperties: false
            properties:
              engaged: {type: boolean}
              configured: {type: boolean, description: "The setting `flags.kill_switch` holds it, so it cannot be released"}
              confirmation: {type: string, description: "To send with a release. Read it before the connections"}
              history: {type: array, items: {$ref: "#/components/schemas/FlagChange"}}

  schemas:
    TypesenseResult:
      type: object
      description: Only what onepart adds is listed. It adds nothing unless the merge is on.
      properties:
        hits:
          type: array
          items:
            type: object
            properties:
              onepart:
                type: object
                required: [priceFrom, mergedIds, warnings]
                properties:
                  priceFrom: {type: string, nullable: true}
                  mergedIds: {type: array, items: {type: string}}
                  warnings: {$ref: "#/components/schemas/Warnings"}
                  twinHighlight: {type: object, description: The highlight of the twin that gave the good its rank}
        onepart:
          type: object
          required: [exact, warnings]
          properties:
            exact: {type: boolean, description: False where only the hits on the page were merged}
            warnings: {$ref: "#/components/schemas/Warnings"}
    Problem:
      type: object
      required: [type, title, status, detail]
      additionalProperties: false
      properties:
        type: {type: string, example: "about:blank"}
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: A sentence that can be shown to a person}
        parameter: {type: string, description: The parameter or field at fault}
        traceId: {type: string, description: Finds the cause in the server's log}
        links: {type: array, description: The links that stand in the way of a new one, items: {$ref: "#/components/schemas/Link"}}

    Mode: {type: string, enum: ["off", shadow, "on"]}
    OptionalText: {type: string, nullable: true}
    Price: {type: number, nullable: true, description: An exact decimal. Null for no price and never 0}
    Ids: {type: array, items: {type: string}}
    Time: {type: string, format: date-time}

    Warnings:
      type: array
      items:
        type: object
        required: [code, message]
        additionalProperties: false
        properties:
          code: {type: string, example: price_conflict}
          message: {type: string}

    MatchedBy:
      type: string
      nullable: true
      description: The reading that found it. `text_partial` and `code_partial` are near misses.
      enum: [sku, upc, upc_case, former_key, sku_suffix, sku_truncated, name, customer_sku, customer_name, pointer, picked,
             sku_prefix, upc_prefix, text, text_partial, code_partial, null]

    Answer:
      type: object
      required: [parts, page, limit, total, totalIsExact, hasMore, merge, warnings]
      additionalProperties: false
      properties:
        parts: {type: array, items: {$ref: "#/components/schemas/Part"}}
        page: {type: integer}
        limit: {type: integer}
        total: {type: integer, description: The number of goods. An estimate unless `totalIsExact`}
        totalIsExact: {type: boolean}
        hasMore: {type: boolean}
        merge: {$ref: "#/components/schemas/Mode"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        explain: {$ref: "#/components/schemas/Explanation"}

    Part:
      type: object
      description: A good.
      required: [id, source, name, pack, sku, upc, upcCase, unitOfMeasure, unitsPerCase, price, currency, priceFrom, mergedIds, matchedBy, warnings]
      additionalProperties: false
      properties:
        id: {type: string}
        source: {$ref: "#/components/schemas/OptionalText"}
        name: {type: string}
        pack: {$ref: "#/components/schemas/OptionalText"}
        sku: {$ref: "#/components/schemas/OptionalText"}
        upc: {$ref: "#/components/schemas/OptionalText"}
        upcCase: {$ref: "#/components/schemas/OptionalText"}
        unitOfMeasure: {$ref: "#/components/schemas/OptionalText"}
        unitsPerCase: {type: integer, nullable: true, minimum: 1, description: How many eaches a case holds}
        price: {$ref: "#/components/schemas/Price"}
        currency: {$ref: "#/components/schemas/OptionalText"}
        priceFrom: {type: string, nullable: true, description: The record that lent the price. Null for the record's own}
        mergedIds: {$ref: "#/components/schemas/Ids"}
        matchedBy: {$ref: "#/components/schemas/MatchedBy"}
        warnings: {$ref: "#/components/schemas/Warnings"}
        sure: {type: boolean, description: "On at most one part of a search: the query is its code beyond doubt, so a scan may add it unseen"}
        score: {type: number, minimum: 0, maximum: 1, description: "On a candidate of an order line, how well the description fits it"}
        extra: {type: object, description: "The pass-through fields of the kept record, and the tier prices of the record that gave the price"}
        records:
          type: array
          description: Only when got by id. The kept record comes first.
          items: {$ref: "#/components/schemas/Record"}

    Record:
      type: object
      description: A record as it is stored, before any merge.
      required: [id, source, name, pack, sku, upc, upcCase, unitOfMeasure, price, currency, priceFrom, matchedBy]
      additionalProperties: false
      properties:
        id: {type: string}
        source: {$ref: "#/components/schemas/OptionalText"}
        name: {type: string}
        pack: {$ref: "#/components/schemas/OptionalText"}
        sku: {$ref: "#/components/schemas/OptionalText"}
        upc: {$ref: "#/components/schemas/OptionalText"}
        upcCase: {$ref: "#/components/schemas/OptionalText"}
        unitOfMeasure: {$ref: "#/components/schemas/OptionalText"}
        price: {$ref: "#/components/schemas/Price"}
        currency: {$ref: "#/components/schemas/OptionalText"}
        priceFrom: {$ref: "#/components/schemas/OptionalText"}
        formerKeys: {$ref: "#/components/schemas/Ids"}
        matchedBy: {$ref: "#/components/schemas/MatchedBy"}

    Explanation:
      type: object
      required: [readings, records, decisions]
      additionalProperties: false
      properties:
        readings:
          type: array
          items:
            type: object
            required: [rank, kind, values]
            additionalProperties: false
            properties:
              rank: {type: integer}
              kind: {type: string}
              values: {type: array, items: {type: string}}
        records: {type: array, items: {$ref: "#/components/schemas/Record"}}
        decisions: {type: array, items: {$ref: "#/components/schemas/Decision"}}

    Decision:
      type: object
      description: What the merge made of one good's records.
      required: [keptId, source, absorbedIds, rule, price, priceFrom, hidden, warnings]
      additionalProperties: false
      properties:
        keptId: {type: string}
        source: {$ref: "#/components/schemas/OptionalText"}
        absorbedIds: {$ref: "#/components/schemas/Ids"}
        rule: {$ref: "#/components/schemas/OptionalText"}
        price: {$ref: "#/components/schemas/Price"}
        priceFrom: {$ref: "#/components/schemas/OptionalText"}
        hidden: {type: boolean}
        warnings: {$ref: "#/components/schemas/Warnings"}
        name: {type: string, description: The kept record's. A sample that an earlier release stored has no names}
        absorbedNames: {type: array, items: {type: string}, description: "In the order of `absorbedIds`"}
        currency: {type: string}

    OrderLine:
      type: object
      description: Needs a `sku`, a `upc`, a `customerSku`, a `name` or a `pick`.
      properties:
        sku: {type: string}
        upc: {type: string}
        customerSku: {type: string, description: The buyer's own number}
        name: {type: string}
        pack: {type: string, example: 24/12 oz}
        unit: {type: string}
        price: {type: number}
        pricePer: {type: number, default: 1, description: How many of `priceUnit` the price is for}
        priceUnit: {type: string, description: "What the price is for. Default: `unit`"}
        currency: {type: string, description: The price's three-letter code or sign}
        quantity: {type: number}
        ref: {nullable: true, description: Any value. It is echoed}
        pick: {$ref: "#/components/schemas/Pick"}

    Pick:
      type: object
      description: A person's decision on a line. It needs `partId` or `leaveOut`.
      properties:
        partId: {type: string}
        source: {type: string}
        leaveOut: {type: boolean}
        quantity: {type: number, description: "Replaces the line's, in the line's unit"}
        factor: {type: number, description: How many of the good's units one of the line's is}
        agreesPrice: {type: boolean, description: Books the line at its own price}

    Booking:
      type: object
      description: What to key into the ERP, in the good's own unit.
      required: [quantity, unit, unitPrice]
      additionalProperties: false
      properties:
        quantity: {type: number}
        unit: {$ref: "#/components/schemas/OptionalText"}
        unitPrice: {$ref: "#/components/schemas/Price"}

    Skipped:
      type: object
      required: [row, text, reason]
      additionalProperties: false
      properties:
        row: {type: integer, description: "Its line in the file, or in X12 its segment"}
        text: {type: string}
        reason: {type: string}
        needsReview: {type: boolean, description: True where an order line may be hidden in it}

    CustomerPart:
      type: object
      description: What one customer calls a good. It needs a `customerSku` or a `name`.
      required: [partId]
      additionalProperties: false
      properties:
        customerSku: {type: string}
        name: {type: string}
        partId: {type: string}
        source: {type: string}
        unit: {type: string, description: What the customer orders in}
        factor: {type: number, description: How many of the good's units one `unit` is}
        price: {type: number, description: "The agreed price of one `unit`, or without a `unit` of one of the good's"}
        partUnit: {type: string, description: "The good's unit when the terms were agreed. Default: its unit now"}
        partCurrency: {type: string, description: The same for its currency}
        author: {type: string, readOnly: true}
        updatedAt: {type: string, format: date-time, readOnly: true}
        part:
          readOnly: true
          nullable: true
          description: In a list, the good as it is now. Null if it is gone.
          allOf: [$ref: "#/components/schemas/Part"]

    LineResult:
      type: object
      required: [ref, status, needsReview, part, booking, candidates, warnings]
      additionalProperties: false
      properties:
        ref: {nullable: true}
        status: {type: string, enum: [matched, ambiguous, conflict, unmatched]}
        needsReview: {type: boolean, description: False only when the line can be booked unseen or a pick has settled it}
        part:
          nullable: true
          description: Null unless the line is `matched`.
          allOf: [$ref: "#/components/schemas/Part"]
        booking:
          nullable: true
          description: Null without a part or a quantity, and where the line's unit does not convert.
          allOf: [$ref: "#/components/schemas/Booking"]
        remember:
          description: For a picked line of a customer, the entry that would settle it the next time.
          allOf: [$ref: "#/components/schemas/CustomerPart"]
        candidates: {type: array, items: {$ref: "#/components/schemas/Part"}}
        warnings: {$ref: "#/components/schemas/Warnings"}
        line:
          description: For an uploaded or pasted file, the line as it was read.
          allOf:
            - $ref: "#/components/schemas/OrderLine"
            - required: [row]
              properties:
                row: {type: integer, description: "Its line in the file, or in X12 its segment"}
                text: {type: string, description: "For a line of running text, the line as it was written"}

    Me:
      type: object
      required: [subject, role, connections, grants]
      additionalProperties: false
      properties:
        subject: {type: string}
        role: {type: string, enum: [user, support, admin]}
        connections: {$ref: "#/components/schemas/Ids"}
        grants:
          type: array
          description: For support, the live grants, in the order in which they come into force. Empty for the other roles.
          items: {$ref: "#/components/schemas/Grant"}

    Grant:
      type: object
      required: [id, subject, connectionId, reason, grantedBy, createdAt, expiresAt]
      additionalProperties: false
      properties:
        id: {type: string}
        subject: {type: string}
        connectionId: {type: string}
        reason: {type: string}
        grantedBy: {type: string}
        createdAt: {$ref: "#/components/schemas/Time"}
        expiresAt: {$ref: "#/components/schemas/Time"}
        revokedAt: {$ref: "#/components/schemas/Time"}
        revokedBy: {type: string}
        inForce:
          type: boolean
          description: Lookups are logged under this grant, the newest live one of its subject and connection. Absent otherwise.

    LogEntry:
      type: object
      description: A field that does not apply is empty.
      required: [id, at, subject, action, connectionId, query, grantId, detail]
      additionalProperties: false
      properties:
        id: {type: string}
        at: {$ref: "#/components/schemas/Time"}
        subject: {type: string}
        role: {type: string}
        action: {type: string, example: search}
        connectionId: {type: string}
        query: {type: string}
        grantId: {type: string}
        detail: {type: string}

    Connection:
      type: object
      required: [id, mode, decidedBy, ownMode, ownDecidedBy, settings, etag, view]
      additionalProperties: false
      properties:
        id: {type: string}
        mode: {$ref: "#/components/schemas/Mode"}
        decidedBy:
          type: string
          description: What set the mode.
          enum: [kill_switch, provider, runtime, config, type]
        providerDown: {type: boolean, description: "The flag provider did not answer, so its last known value counted"}
        ownMode: {allOf: [$ref: "#/components/schemas/Mode"], description: The mode while the kill switch is released}
        ownDecidedBy: {type: string, enum: [provider, runtime, config, type], description: "What set `ownMode`"}
        etag: {type: string, description: "The `ETag` of the settings"}
        settings: {$ref: "#/components/schemas/Settings"}
        overridden: {type: array, items: {type: string}, description: The keys of the config file that were changed at run time}
        followsDefaults: {type: boolean, description: "Nobody listed it, so its settings are `connection_defaults`. Replacing them ends that"}
        view: {$ref: "#/components/schemas/ViewHealth"}

    Mapping:
      type: object
      description: How the files with one header are read. Its fields mean what the import's parameters do.
      required: [name, header]
      additionalProperties: false
      properties:
        name: {type: string}
        header: {type: array, items: {type: string}, description: As the preview gives it}
        map: {type: object, additionalProperties: {type: string}}
        set: {type: object, additionalProperties: {type: string}}
        system: {type: string}
        sheet: {type: string}
        encoding: {type: string}
        decimal: {type: string}
        source: {type: string}
        savedBy: {type: string, readOnly: true}
        savedAt: {type: string, format: date-time, readOnly: true}

    FileFault:
      type: object
      nullable: true
      description: Why the file cannot be imported as it is read now.
      required: [detail]
      additionalProperties: false
      properties:
        detail: {type: string}
        parameter: {type: string, description: The one that would help}

    ImportPreview:
      type: object
      description: It has 8 rows at most. A cell is cut at 120 characters, and a column's name at 256.
      required: [system, sheet, sheets, header, rows, fields, mappable, records, notes, fault]
      additionalProperties: false
      properties:
        system: {type: string, description: "The name of the system whose export the file is read as, or empty"}
        sheet: {type: string}
        sheets: {type: array, items: {type: string}}
        header: {type: array, items: {type: string}}
        rows: {type: array, items: {type: array, items: {type: string}}}
        fields:
          type: array
          description: The fields that are read
          items:
            type: object
            required: [field, columns, map, constant, rivals]
            additionalProperties: false
            properties:
              field: {type: string}
              columns: {type: array, items: {type: string}}
              map: {type: string, description: "As the parameter `map` would say it, or empty where only the system can"}
              constant: {type: string}
              rivals: {type: array, items: {type: string}, description: Unread columns that could have been meant}
        mappable: {type: array, items: {type: string}, description: "The fields that `map` and `set` take, likeliest first"}
        records:
          type: array
          items:
            type: object
            required: [line, values]
            additionalProperties: false
            properties:
              line: {type: integer}
              values: {type: object, additionalProperties: {type: string}, description: "Each field that has a value, as text"}
              fault: {type: string}
        notes: {type: array, items: {type: string}}
        fault: {$ref: "#/components/schemas/FileFault"}
        savedMapping: {$ref: "#/components/schemas/Mapping"}
        savedMappingDoubt: {type: string, description: "Why `useSaved` used none, although some have the header"}

    ImportLine:
      type: object
      minProperties: 1
      maxProperties: 1
      additionalProperties: false
      properties:
        progress:
          type: object
          description: Sent at least every 11 seconds.
          required: [stage, done, total]
          additionalProperties: false
          properties:
            stage: {type: string, description: For people}
            done: {type: integer}
            total: {type: integer, description: -1 where it is not known}
        report: {$ref: "#/components/schemas/ImportReport"}
        problem: {$ref: "#/components/schemas/Problem"}

    ImportReport:
      type: object
      description: With a `refusal`, nothing was written, and only the rows that were read and rejected are counted.
      required: [read, created, updated, unchanged, inactive, deleted, rejected, rejections, changes, notes, refusal]
      additionalProperties: false
      properties:
        read: {type: integer}
        created: {type: integer}
        updated: {type: integer}
        unchanged: {type: integer}
        inactive: {type: integer, description: "The rows, among those above, that the file marks as not for sale"}
        deleted: {type: integer, description: The records that a snapshot lacks}
        rejected: {type: integer}
        rejections:
          type: array
          description: The first 200
          items:
            type: object
            required: [line, reason]
            additionalProperties: false
            properties:
              line: {type: integer}
              reason: {type: string}
        changes:
          type: array
          description: The first 20 of each kind
          items:
            type: object
            required: [action, id, name]
            additionalProperties: false
            properties:
              action: {type: string, enum: [create, update, delete]}
              id: {type: string, description: "`source:id` where there is a source"}
              name: {type: string}
              fields:
                type: array
                items:
                  type: object
                  required: [field, old, new]
                  additionalProperties: false
                  properties:
                    field: {type: string}
                    old: {type: string, description: "As JSON, cut at 60 characters"}
                    new: {type: string}
        notes: {type: array, items: {type: string}}
        refusal: {$ref: "#/components/schemas/FileFault"}
        acceptedSure:
          type: object
          description: What `accept_sure` linked after the import
          required: [batch, added]
          properties:
            batch: {type: string}
            added: {type: integer}

    ViewHealth:
      type: object
      description: The connection's catalog view on the replica that answers.
      required: [state, records, secondsSinceScan, secondsSinceCheck, secondsFailing]
      additionalProperties: false
      properties:
        state:
          type: string
          description: >-
            `idle` has no view, or has had no lookup for an hour. `loading` waits for a scan to have one. `behind` waits
            for the scan of a refresh, or could not be checked for 90 seconds. `failing` had its last scan fail.
          enum: [idle, loading, loaded, behind, failing]
        records: {type: integer, nullable: true, description: "The records in the view, deleted ones too. Null without a view"}
        secondsSinceScan: {type: integer, nullable: true, description: Since the view's scan began. Null without a view}
        secondsSinceCheck: {type: integer, nullable: true, description: Since it last had every write that the engine could list. Null without a view}
        secondsFailing: {type: integer, nullable: true, description: Since its scans began to fail. Null unless it is failing}

    Settings:
      type: object
      description: A connection, with the keys of the config file.
      required: [id]
      additionalProperties: false
      properties:
        id: {type: string, pattern: "^[A-Za-z0-9_-]{1,64}$"}
        type: {type: string}
        merge: {$ref: "#/components/schemas/Mode"}
        currency: {type: string}
        price_tolerance:
          description: A share such as 1%, or an amount such as 0.05. Answers give it as text.
          oneOf: [{type: string}, {type: number}]
        accept_sure: {type: boolean, description: Link sure suggestions as they appear}
        only:
          type: object
          description: A record counts as deleted unless each of these fields has the value, or one of the list of values.
        except:
          type: object
          description: A record counts as deleted if any of these fields has the value, or one of the list of values.
        sku_suffixes: {type: array, items: {type: string}}
        synonyms: {type: array, items: {type: array, items: {type: string}}}
        units: {type: object, additionalProperties: {type: string}}
        channels:
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            properties:
              sku_length: {type: integer}
              name_length: {type: integer}
        sources:
          type: object
          additionalProperties:
            type: object
            additionalProperties: false
            properties:
              market: {type: string}
              currency: {type: string}
              aliases: {type: array, items: {type: string}}
        intermediates:
          type: object
          additionalProperties: false
          properties:
            name_suffixes: {type: array, items: {type: string}}
            sku_suffixes: {type: array, items: {type: string}}
            action: {type: string, enum: [hide, demote, keep]}

    FlagChange:
      type: object
      required: [at, subject, mode, reason, source]
      additionalProperties: false
      properties:
        at: {$ref: "#/components/schemas/Time"}
        subject: {type: string}
        mode: {type: string, enum: ["off", shadow, "on", cleared, engaged, released]}
        reason: {type: string}
        source:
          type: string
          description: What was changed. `settings` were saved, a connection was `created`, or a server started with another `config`.
          enum: [runtime, settings, created, config, provider, kill_switch]
        from: {allOf: [$ref: "#/components/schemas/Mode"], description: "The connection's own mode before, where that is known"}
        to: {allOf: [$ref: "#/components/schemas/Mode"], description: "Its own mode after, where that is known"}

    Shadow:
      type: object
      required: [since, searches, changed, merged, priced, hidden, conflicts, conflicting, samples]
      description: Each good counts once, by what the merge last made of it. A search that previews a `mode` is not counted.
      additionalProperties: false
      properties:
        since: {type: string, format: date-time, nullable: true, description: When the first search was counted}
        searches: {type: integer, description: Searches that were compared}
        changed: {type: integer, description: Searches whose answer would have differed}
        merged: {type: integer, description: Goods that would have absorbed a record}
        priced: {type: integer, description: Goods that would have taken a twin's price}
        hidden: {type: integer, description: Goods that would have been hidden}
        conflicts: {type: integer, description: Goods whose records disagree on price}
        hasRepeats: {type: boolean, description: "The counts of goods include an earlier release's, which counted repeats. A reset ends that"}
        conflicting: {type: array, items: {$ref: "#/components/schemas/Decision"}, description: Up to 50 of the goods with a price conflict}
        samples:
          type: array
          description: The latest searches that would have changed, one for each good, newest first.
          items:
            type: object
            required: [at, query, decisions]
            additionalProperties: false
            properties:
              at: {$ref: "#/components/schemas/Time"}
              query: {type: string}
              decisions: {type: array, items: {$ref: "#/components/schemas/Decision"}}

    Miss:
      type: object
      required: [query, count, lastAt]
      additionalProperties: false
      properties:
        query: {type: string}
        count: {type: integer}
        lastAt: {$ref: "#/components/schemas/Time"}

    Audit:
      type: object
      required: [before, after, absorbed, intermediates, summary, findings]
      additionalProperties: false
      properties:
        before:
          type: object
          required: [records, priced, unpriced]
          additionalProperties: false
          properties:
            records: {type: integer}
            priced: {type: integer}
            unpriced: {type: integer}
        after:
          type: object
          required: [goods, priced, unpriced]
          additionalProperties: false
          properties:
            goods: {type: integer}
            priced: {type: integer}
            unpriced: {type: integer}
        absorbed: {type: integer}
        intermediates: {type: integer}
        summary:
          type: array
          description: One entry for each code that has findings, the most pressing first.
          items:
            type: object
            required: [code, title, advice, count]
            additionalProperties: false
            properties:
              code: {type: string}
              title: {type: string}
              advice: {type: string}
              link: {description: "The kind of link that the advice calls for, if one helps", allOf: [$ref: "#/components/schemas/LinkKind"]}
              count: {type: integer}
        findings:
          type: array
          items:
            type: object
            required: [code, ids, message, records]
            additionalProperties: false
            properties:
              code: {type: string}
              ids: {$ref: "#/components/schemas/Ids"}
              links: {type: array, description: The ids of the links concerned, items: {type: string}}
              message: {type: string}
              records: {type: array, description: The records that `ids` names, items: {$ref: "#/components/schemas/Record"}}

    Suggestion:
      type: object
      required: [id, sure, record, candidates]
      additionalProperties: false
      properties:
        id: {type: string, description: The twin's id}
        sure: {type: boolean, description: Nobody would hesitate over the first candidate}
        record: {$ref: "#/components/schemas/Record"}
        candidates:
          type: array
          items:
            type: object
            required: [id, score, evidence, record]
            additionalProperties: false
            properties:
              id: {type: string}
              score: {type: number}
              evidence: {type: array, items: {type: string}}
              record: {$ref: "#/components/schemas/Record"}

    Duplicate:
      type: object
      required: [ids, keep, evidence, records]
      additionalProperties: false
      properties:
        ids: {$ref: "#/components/schemas/Ids"}
        keep: {type: string, description: "The one to keep, which is the first of `ids`"}
        evidence: {type: array, items: {type: string}}
        records: {type: array, description: The records that `ids` names, items: {$ref: "#/components/schemas/Record"}}

    OptionalRecord: {nullable: true, allOf: [$ref: "#/components/schemas/Record"]}
    Pointer:
      type: object
      required: [id, text, partId, author, reason, createdAt, record]
      additionalProperties: false
      properties:
        id: {type: string}
        text: {type: string}
        partId: {type: string}
        source: {type: string}
        author: {type: string}
        reason: {type: string}
        createdAt: {$ref: "#/components/schemas/Time"}
        record: {$ref: "#/components/schemas/OptionalRecord"}

    LinkKind: {type: string, enum: [same, different]}
    LinkRequest:
      type: object
      required: [kind, first, second]
      additionalProperties: false
      properties:
        kind: {$ref: "#/components/schemas/LinkKind"}
        first: {type: string, description: "The record that `same` keeps: an id, or `source:id`"}
        second: {type: string}
        reason: {type: string}
    Link:
      type: object
      required: [id, kind, first, second, author, reason, createdAt]
      additionalProperties: false
      properties:
        id: {type: string}
        kind: {$ref: "#/components/schemas/LinkKind"}
        first: {type: string}
        second: {type: string}
        author: {type: string}
        reason: {type: string}
        createdAt: {$ref: "#/components/schemas/Time"}
        batch: {type: string, description: "For a link that came with others, from a sheet or as a sure suggestion"}
        firstRecord: {$ref: "#/components/schemas/OptionalRecord"}
        secondRecord: {$ref: "#/components/schemas/OptionalRecord"}
        created: {type: boolean, description: "In the answer to a request for it: false if an equal link was there, which may be someone else's"}
        warning: {type: string, description: "In the same answer: the good is now kept by a twin, and shows no SKU"}
