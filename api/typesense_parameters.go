package api

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/search"
)

// typesenseParameters are the search parameters of Typesense 26 to 30 that onepart's own route does not read.
var typesenseParameters = strings.Fields(`
	analytics_tag cache_ttl conversation conversation_id conversation_model_id conversation_stream curation_tags
	diversity_lambda drop_tokens_mode drop_tokens_threshold enable_analytics enable_curations enable_highlight_v1
	enable_lazy_filter enable_overrides enable_synonyms enable_typos_for_alpha_numerical_tokens
	enable_typos_for_numerical_tokens exclude_fields exhaustive_search facet_by facet_query facet_query_num_typos
	facet_return_parent facet_sample_percent facet_sample_slope facet_sample_threshold facet_strategy filter_by
	filter_curated_hits group_by group_limit group_max_candidates group_missing_values hidden_hits
	highlight_affix_num_tokens highlight_end_tag highlight_fields highlight_full_fields highlight_start_tag
	include_fields infix limit_hits max_candidates max_extra_prefix max_extra_suffix max_facet_values
	max_filter_by_candidates min_len_1typo min_len_2typo nl_model_id nl_query num_typos offset override_tags per_page
	pinned_hits pre_segmented_query prefix preset prioritize_exact_match prioritize_num_matching_fields
	prioritize_token_position query_by query_by_weights remote_embedding_num_tries remote_embedding_timeout_ms
	rerank_hybrid_matches search_cutoff_ms snippet_threshold sort_by split_join_tokens stopwords synonym_num_typos
	synonym_prefix synonym_sets text_match_type typo_tokens_threshold use_cache validate_field_names vector_query
	voice_query`)

// warnOfTypesenseParameters tells a caller who brought their Typesense search along that it had no effect.
func warnOfTypesenseParameters(answer *search.Answer, query url.Values) {
	ignored := slices.DeleteFunc(slices.Sorted(maps.Keys(query)), func(name string) bool {
		return !slices.Contains(typesenseParameters, name) || strings.Join(query[name], "") == ""
	})
	if len(ignored) > 0 {
		answer.Warnings = append(answer.Warnings, domain.IgnoredParametersWarning(ignored))
	}
}
