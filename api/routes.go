package api

import (
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/labstack/echo/v4"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"github.com/onepart/onepart/api/internal/web"
	"github.com/onepart/onepart/internal/jobs/cleanup/pointers"
	"github.com/onepart/onepart/internal/jobs/control/access"
)

// rule says who may call a route. Its values are those of x-access in openapi.yaml.
type rule string

const (
	public rule = "public"
	// anyPerson is any valid token but a pipeline's.
	anyPerson rule = "token"
	// catalogReader is decided by readCatalog, once the handler has read which connection is meant.
	catalogReader rule = "lookup"
	// entryEditor is decided in the same way, by changeEntries.
	entryEditor rule = "user"
	// changeReporter is decided in the same way, by announceChange.
	changeReporter rule = "pipeline"
	admin          rule = "admin"
	// typesenseCaller is anyone whose key Typesense accepts.
	typesenseCaller rule = "typesense"
)

// admitsRole reports whether a token of the role can pass the rule for any connection.
func (r rule) admitsRole(role access.Role) bool {
	switch r {
	case anyPerson, catalogReader:
		return role != access.Pipeline
	case entryEditor:
		return role == access.User || role == access.Admin
	case changeReporter:
		return role == access.Pipeline || role == access.Admin
	}
	return role == access.Admin
}

const (
	// scanTimeout is for the routes that go through a whole catalog or log, or all of a customer's entries.
	scanTimeout = 5 * time.Minute
	// writeTimeout is how long past its deadline a client has to take an answer.
	writeTimeout = 30 * time.Second
)

type route struct {
	method, path string
	rule         rule
	// action is the route's name in the access log.
	action  string
	timeout time.Duration
	handle  func(*call) error
}

func (s *server) routes() []route {
	const (
		get, post, put, remove = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete
		connection             = "/api/admin/connections/{id}"
		customerParts          = "/api/erp/customers/{customerId}/parts"
	)
	usual, files := s.limits.RequestTimeout, serveFiles(web.Handler())
	return append([]route{
		{get, "/api/erp/parts", catalogReader, access.ActionSearch, usual, s.searchParts},
		{get, "/api/erp/parts/{id}", catalogReader, access.ActionGet, usual, s.getPart},
		{post, "/api/erp/parts/match", catalogReader, access.ActionMatch, 3 * usual, s.matchOrder},

		{get, "/api/erp/customers", catalogReader, access.ActionCustomers, usual, s.listCustomers},
		{get, customerParts, catalogReader, access.ActionCustomerParts, scanTimeout, s.listCustomerParts},
		{put, customerParts, entryEditor, access.ActionRemember, 3 * usual, s.saveCustomerParts},
		{remove, customerParts, entryEditor, access.ActionForget, scanTimeout, s.forgetCustomerParts},

		{post, "/api/erp/changes", changeReporter, "changes", usual, s.reportChanges},
		{post, connection + "/refresh", changeReporter, "refresh", usual, s.refreshConnection},

		{get, "/api/me", anyPerson, "me", usual, s.getCaller},
		{get, "/api/support/grants", admin, "list_grants", usual, s.listGrants},
		{post, "/api/support/grants", admin, access.ActionGrant, usual, s.createGrant},
		{post, "/api/support/grants/{grantId}/extend", admin, access.ActionExtend, usual, s.extendGrant},
		{remove, "/api/support/grants/{grantId}", admin, access.ActionRevoke, usual, s.revokeGrant},
		{get, "/api/admin/access-log", admin, access.ActionAccessLog, scanTimeout, s.readAccessLog},

		{get, "/api/admin/kill-switch", admin, "get_kill_switch", usual, s.getKillSwitch},
		{put, "/api/admin/kill-switch", admin, "kill_switch", usual, s.setKillSwitch},
		{get, "/api/admin/connections", admin, "list_connections", usual, s.listConnections},
		{post, "/api/admin/connections", admin, "create_connection", usual, s.createConnection},
		{get, connection, admin, "get_connection", usual, s.withConnection(s.getConnection)},
		{put, connection, admin, "change_connection", usual, s.withConnection(s.changeConnection)},
		{put, connection + "/merge", admin, "flag", usual, s.withConnection(s.setMergeMode)},
		{remove, connection + "/merge", admin, "flag", usual, s.withConnection(s.clearMergeMode)},
		{post, connection + "/merge/preview", admin, "flag", usual, s.previewMergeMode},
		{get, connection + "/merge/history", admin, "flag_history", usual, s.withConnection(s.getMergeHistory)},

		{get, connection + "/shadow", admin, "shadow", usual, s.withLoggedConnection(s.getShadow)},
		{remove, connection + "/shadow", admin, "reset_shadow", usual, s.withLoggedConnection(s.resetShadow)},
		{get, connection + "/misses", admin, "misses", usual, s.withLoggedConnection(s.listMisses)},
		{remove, connection + "/misses", admin, "dismiss_miss", usual, s.withLoggedConnection(s.dismissMiss)},
		{get, connection + "/audit", admin, access.ActionAudit, scanTimeout, s.withLoggedConnection(s.auditConnection)},
		{get, connection + "/suggestions", admin, access.ActionSuggestions, scanTimeout, s.withLoggedConnection(s.listSuggestions)},
		{get, connection + "/duplicates", admin, access.ActionSuggestions, scanTimeout, s.withLoggedConnection(s.listDuplicates)},
		{get, connection + "/links", admin, access.ActionLinks, scanTimeout, s.withLoggedConnection(s.listLinks)},
		{post, connection + "/links", admin, "link", scanTimeout, s.withConnection(s.createLink)},
		{post, connection + "/links/bulk", admin, "link", scanTimeout, s.withConnection(s.createLinks)},
		{remove, connection + "/links/{linkId}", admin, "unlink", usual, s.withConnection(s.deleteLink)},
		{post, connection + "/links/accept-sure", admin, "accept_sure", scanTimeout, s.withLoggedConnection(s.acceptSure)},
		{remove, connection + "/links", admin, "unlink", scanTimeout, s.withLoggedConnection(s.deleteBatch)},
		{get, connection + "/pointers", admin, pointers.ListAction, 3 * usual, s.withLoggedConnection(s.listPointers)},
		{post, connection + "/pointers", admin, "point", 3 * usual, s.withConnection(s.createPointer)},
		{remove, connection + "/pointers/{pointerId}", admin, "unpoint", usual, s.withConnection(s.deletePointer)},

		{get, connection + "/import", admin, "import_target", usual, s.withConnection(s.getImportTarget)},
		{post, connection + "/import/preview", admin, "import_preview", previewTimeout, s.withConnection(s.previewImport)},
		{post, connection + "/import/dry-run", admin, "import_dry_run", importTimeout, s.withConnection(s.dryRunImport)},
		{post, connection + "/import", admin, "import", importTimeout, s.withConnection(s.runImport)},
		{get, connection + "/mappings", admin, "mappings", usual, s.withConnection(s.listMappings)},
		{put, connection + "/mappings", admin, "save_mapping", usual, s.withConnection(s.saveMapping)},
		{remove, connection + "/mappings", admin, "delete_mapping", usual, s.withConnection(s.deleteMapping)},

		{get, "/healthz", public, "", usual, getHealth},
		{get, "/readyz", public, "", usual, s.getReadiness},
		{get, "/openapi.yaml", public, "", usual, getSpecification},
		{get, "/", public, "", usual, files},
		{get, "/parts-search.js", public, "", usual, files},
		{get, "/assets/{path}", public, "", usual, files},
	}, s.typesenseRoutes()...)
}

// handler is all that happens around a route's own work, in order.
func (s *server) handler(r route) echo.HandlerFunc {
	return func(exchange echo.Context) (err error) {
		defer recoverAsError(&err)
		request := exchange.Request()
		request.Pattern = r.path // otelhttp names the span and the metrics' route after it
		trace.SpanFromContext(request.Context()).SetAttributes(attribute.String("http.route", r.path))

		ctx, cancel := context.WithTimeout(request.Context(), r.timeout)
		defer cancel()
		// This fails only where there is no socket, and so no slow client.
		_ = http.NewResponseController(exchange.Response()).SetWriteDeadline(time.Now().Add(r.timeout + writeTimeout))

		c := &call{exchange: exchange, ctx: ctx, action: r.action}
		if r.rule == public || r.rule == typesenseCaller {
			return r.handle(c)
		}
		keepPrivate(exchange.Response().Header())
		defer c.releaseAuthorizing()
		if err := s.admit(c, r.rule); err != nil {
			return err
		}
		if c.query, err = parseQuery(request.URL.RawQuery); err != nil {
			return err
		}
		if c.who.Role == access.Admin {
			s.catchUp(ctx)
		}
		return r.handle(c)
	}
}

// panicked is a recovered panic. It is logged even if the caller has hung up.
type panicked struct{ error }

func recoverAsError(err *error) {
	switch cause := recover(); cause {
	case nil:
	case http.ErrAbortHandler:
		panic(cause)
	default:
		*err = panicked{fmt.Errorf("%v\n%s", cause, debug.Stack())}
	}
}
